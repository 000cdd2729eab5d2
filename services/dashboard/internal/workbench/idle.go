package workbench

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
)

// touches holds when each open run was last used through this process.
type touches struct{ last sync.Map }

func (t *touches) touch(run string) { t.last.Store(run, time.Now()) }

// since counts from now for a run that this process has not met, so that a restart ends none.
func (t *touches) since(run string) time.Duration {
	last, _ := t.last.LoadOrStore(run, time.Now())
	return time.Since(last.(time.Time))
}

// EndIdleRuns submits the runs that people have left, until ctx ends.
func (w *Workbench) EndIdleRuns(ctx context.Context) {
	for ticks := time.Tick(min(w.Idle/4, time.Minute)); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		snapshot, err := w.runs.Get(ctx)
		if err != nil {
			continue
		}
		for _, run := range peoplesRuns(snapshot.Set) {
			if !isOpen(run) {
				w.touches.last.Delete(run.ID)
			} else if err := w.endIfIdle(ctx, run); err != nil && ctx.Err() == nil {
				w.logger.Warn("could not end an idle run", "run", run.ID, "error", err)
			}
		}
	}
}

// endIfIdle asks the log too, since the person may be working through another replica.
func (w *Workbench) endIfIdle(ctx context.Context, run *results.Run) error {
	if w.touches.since(run.ID) < w.Idle {
		return nil
	}
	for e, err := range w.log.Events(ctx, eventlog.Filter{Runs: []string{run.ID}}) {
		if err != nil || time.Since(e.At) < w.Idle {
			return err
		}
	}
	w.touches.touch(run.ID)
	ctx, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	_, err := w.Gym.Submit(ctx, run.ID, fmt.Sprintf("(Submitted as it stood, after %s with nothing done.)", w.Idle))
	return err
}
