package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/pkg/userinput"
	"github.com/fdegym/fdegym/services/dashboard/internal/access"
)

// startPatience covers a wait for a free adapter, and for the run to reach the log.
const startPatience = 3 * time.Minute

type choice struct {
	Scenario string `json:"scenario" maxLength:"200"`
	Level    string `json:"level,omitempty" maxLength:"10" doc:"By default the case's vaguest brief, which is L3 in all bundled ones."`
}

type started struct {
	Run string `json:"run"`
}

func (w *Workbench) start(ctx context.Context, in *struct{ Body choice }) (started, error) {
	c, level, err := w.chosen(in.Body)
	if err != nil {
		return started{}, err
	}
	name := access.CallerOf(ctx).Name
	if _, busy := w.starting.LoadOrStore(name, true); busy {
		return started{}, huma.Error409Conflict("another run of yours is being started")
	}
	defer w.starting.Delete(name)
	// A closed tab must not void the run, which would spend the person's first try.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), startPatience)
	defer cancel()
	snapshot, err := w.runs.Refresh(ctx)
	if err != nil {
		return started{}, err
	}
	mine := slices.DeleteFunc(peoplesRuns(snapshot.Set), func(run *results.Run) bool { return !owns(name, run) })
	open := slices.DeleteFunc(slices.Clone(mine), func(run *results.Run) bool { return !w.takesSteps(ctx, run) })
	if len(open) >= w.OpenRuns {
		return started{}, huma.Error429TooManyRequests(fmt.Sprintf("you have %d open already, which is the limit; submit one first", len(open)))
	}
	ofThisCase := func(run *results.Run) bool { return run.Task.Scenario == c.ID }
	// A second run's answers and debrief would tell the first, for nothing, whom to ask what.
	if slices.ContainsFunc(open, ofThisCase) {
		return started{}, huma.Error409Conflict("you have a run of this case open; submit it before you start another")
	}
	variants := unseenVariants(c, name, mine)
	if len(variants) == 0 {
		variants = c.Variants
	}
	practice := slices.ContainsFunc(mine, ofThisCase)
	id, err := w.Gym.Start(ctx, c.ID+"/"+variants[rand.N(len(variants))], level, agentFor(name, practice))
	if err == nil {
		w.touches.touch(id)
		err = w.awaitLogged(ctx, id)
	}
	return started{id}, err
}

func (w *Workbench) chosen(asked choice) (_ *scenario.Scenario, level string, err error) {
	cases, err := w.cases()
	if err != nil {
		return nil, "", err
	}
	i := slices.IndexFunc(cases, func(c *scenario.Scenario) bool { return c.ID == asked.Scenario })
	if i < 0 {
		return nil, "", huma.Error422UnprocessableEntity(userinput.Unknown("scenario", asked.Scenario, w.Catalog.IDs()).Error())
	}
	levels := cases[i].Levels
	if level = cmp.Or(asked.Level, levels[len(levels)-1]); !slices.Contains(levels, level) {
		return nil, "", huma.Error422UnprocessableEntity(userinput.Unknown("level", level, levels).Error())
	}
	return cases[i], level, nil
}

// awaitLogged waits until the log says whose the run is.
func (w *Workbench) awaitLogged(ctx context.Context, id string) error {
	for {
		if run, err := w.runs.Find(ctx, id); run != nil || ctx.Err() != nil {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// takesSteps also asks the run's adapter, since the log is not told when a whole process dies.
func (w *Workbench) takesSteps(ctx context.Context, run *results.Run) bool {
	return isOpen(run) && !errors.Is(w.Gym.With(ctx, run.ID, func(*steps.Run) error { return nil }), steps.ErrOver)
}
