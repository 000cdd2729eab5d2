package workbench

import (
	"context"
	"errors"

	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/steps"
)

type engagement struct {
	Run      string `json:"run"`
	Scenario string `json:"scenario"`
	Title    string `json:"title"`
	Level    string `json:"level"`
	Practice bool   `json:"practice"`
	State    string `json:"state" enum:"open,ended,grading,graded,void" doc:"An ended run takes no steps, and its delivery is not in the log."`
	// The rest depends on the state.
	Brief   string   `json:"brief,omitempty"`
	Trials  bool     `json:"trials" doc:"The case has trial runs."`
	Debrief *debrief `json:"debrief,omitempty" doc:"Only once it is graded."`
}

func (w *Workbench) run(ctx context.Context, in *OwnRun) (*engagement, error) {
	run, err := w.own(ctx, in.Run)
	if err != nil {
		return nil, err
	}
	e := &engagement{Run: run.ID, Scenario: run.Task.Scenario, Title: run.Task.Scenario, Level: run.Level, Practice: run.Agent.Practice}
	if c, _, err := w.chosen(choice{Scenario: e.Scenario}); err == nil { // it may have left the library
		e.Title, e.Trials = c.Engagement.Title, c.HasTrials()
	}
	switch {
	case run.Status == results.Scored:
		e.State = "graded"
		e.Debrief, err = w.debriefOf(ctx, run)
	case run.Status == results.Void:
		e.State = "void"
	case run.Delivered:
		e.State = "grading"
	default:
		w.touches.touch(run.ID)
		e.State = "open"
		err = w.Gym.With(ctx, run.ID, func(open *steps.Run) (err error) {
			e.Brief, err = open.Brief(ctx)
			return err
		})
		if errors.Is(err, steps.ErrOver) {
			e.State, err = "ended", nil
		}
	}
	return e, err
}

type handover struct {
	Summary string `json:"summary,omitempty" maxLength:"16000" doc:"Closing words, for the trace."`
}

func (w *Workbench) submit(ctx context.Context, in *struct {
	OwnRun
	Body handover
},
) (*engagement, error) {
	if _, err := w.own(ctx, in.Run); err != nil {
		return nil, err
	}
	if _, err := w.Gym.Submit(ctx, in.Run, in.Body.Summary); err != nil {
		return nil, err
	}
	if _, err := w.runs.Refresh(ctx); err != nil {
		return nil, err
	}
	return w.run(ctx, &in.OwnRun)
}
