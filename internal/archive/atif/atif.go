// Package atif turns a run into a trajectory in the Agent Trajectory Interchange Format.
//
// A trajectory holds what the agent did and saw, and the run's score as numbers. It takes no text
// from a grading, since any of that may quote held-out data.
package atif

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

// Of returns the trajectory of the attempt that counts, or else of the last one. It is nil for a
// run that has not begun.
func Of(ctx context.Context, export *trace.Export, t trace.Trace, weights score.Weights) (*Trajectory, error) {
	run, err := export.Fold(ctx, t)
	if err != nil || run == nil {
		return nil, err
	}
	attempt, counted := cmp.Or(run.Counted, run.Attempts), t.Counted()
	var events []event.Event
	for _, e := range t.Events {
		if e.Attempt == attempt && (e.Producer == event.Adapter || e.Producer == event.Stakeholder) && (run.Counted == 0 || counted(e)) {
			if e, err = export.Inflate(ctx, e); err != nil {
				return nil, err
			}
			events = append(events, e)
		}
	}
	steps := stepsOf(events)
	if steps == nil {
		return nil, nil
	}
	trajectory := &Trajectory{
		SchemaVersion: schemaVersion, SessionID: run.ID, TrajectoryID: fmt.Sprintf("%s/%d", run.ID, attempt), Steps: steps,
		Agent:        agent{Name: run.Agent.Label, Version: events[0].Product, Model: run.Agent.Model},
		FinalMetrics: finalMetrics{Steps: len(steps), USD: run.Record.USD},
	}
	for _, s := range steps {
		if total := &trajectory.FinalMetrics; s.Metrics != nil {
			total.Prompt, total.Completion, total.Cached = total.Prompt+s.Metrics.Prompt, total.Completion+s.Metrics.Completion, total.Cached+s.Metrics.Cached
		}
	}
	trajectory.describe(run, weights)
	return trajectory, nil
}

// describe repeats the score in the notes, because some readers drop extra.
func (t *Trajectory) describe(run *results.Run, weights score.Weights) {
	t.Extra = extra{
		"experiment": run.Experiment, "scenario": run.Task.Scenario, "variant": run.Task.Variant, "level": run.Level,
		"repeat": run.Repeat, "world_seed": run.WorldSeed, "status": run.Status, "reference": run.Agent.IsReference(),
	}
	t.Notes = fmt.Sprintf("fdegym %s at %s: no score", run.Task.Name(), run.Level)
	if s, known := weights.Score(&run.Record); known && run.Status == results.Scored {
		maps.Copy(t.Extra, extra{
			"score": s.Net, "uplift": s.Uplift, "contact_cost": s.Cost, "resolved": s.Resolved,
			"incidents": len(run.Incidents), "ending": run.Ending, "weights": weights,
		})
		t.Notes = fmt.Sprintf("fdegym %s at %s: score %v, uplift %v, contact cost %v", run.Task.Name(), run.Level, s.Net, s.Uplift, s.Cost)
	}
}
