package sandbox

import (
	"context"
	"math"
	"sync"

	"golang.org/x/sync/semaphore"
)

// gate keeps commands from starting while the sandbox is paused.
type gate struct {
	starting *semaphore.Weighted // a starting command holds one unit, a pause all

	turn   *semaphore.Weighted // a lock on the rest that heeds a context
	pauses int
	thaw   func()
}

const wholeGate = math.MaxInt32

func newGate() *gate {
	return &gate{starting: semaphore.NewWeighted(wholeGate), turn: semaphore.NewWeighted(1)}
}

func (g *gate) enter(ctx context.Context) error { return g.starting.Acquire(ctx, 1) }
func (g *gate) leave()                          { g.starting.Release(1) }

// Pause stops every process inside, detached ones too, until resume is called. An Exec waits for
// that. Pauses may overlap: the last to resume lets the processes go on. Calling resume again,
// or after Close, does no harm.
func (s *Sandbox) Pause(ctx context.Context) (resume func(), err error) {
	g := s.gate
	if err := g.turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer g.turn.Release(1)
	if g.pauses == 0 {
		if err := g.starting.Acquire(ctx, wholeGate); err != nil {
			return nil, err
		}
		if g.thaw, err = s.tree.freeze(ctx); err != nil {
			g.starting.Release(wholeGate)
			return nil, err
		}
	}
	g.pauses++
	return sync.OnceFunc(g.resume), nil
}

func (g *gate) resume() {
	_ = g.turn.Acquire(context.Background(), 1) // cannot fail without a deadline
	defer g.turn.Release(1)
	if g.pauses--; g.pauses == 0 {
		g.thaw()
		g.starting.Release(wholeGate)
	}
}
