package research

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fdegym/fdegym/internal/annotate"
	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/services/dashboard/internal/access"
)

// RunPath names a run.
type RunPath struct {
	Run string `path:"run"`
}

func (s *server) find(ctx context.Context, id string) (*results.Run, error) {
	run, err := s.runs.Find(ctx, id)
	if err == nil && run == nil {
		err = huma.Error404NotFound("the log has no run with that id")
	}
	return run, err
}

type runDetail struct {
	analysis.RunScore
	Model       string               `json:"model,omitempty"`
	Counted     int                  `json:"counted" doc:"The attempt that counts, or 0."`
	Withheld    bool                 `json:"withheld" doc:"Its outside agent has not delivered, so only what that has seen is shown."`
	Seconds     float64              `json:"seconds"`
	Arithmetic  *analysis.Arithmetic `json:"arithmetic,omitempty"`
	KeyFacts    []keyFact            `json:"key_facts"`
	Annotations []event.Annotation   `json:"annotations"`
}

type keyFact struct {
	ID      string `json:"id"`
	Learned bool   `json:"learned"`
}

func (s *server) run(ctx context.Context, in *struct {
	RunPath
	Weighting
},
) (*runDetail, error) {
	weights, err := in.weights()
	if err != nil {
		return nil, err
	}
	run, err := s.find(ctx, in.Run)
	if err != nil {
		return nil, err
	}
	detail := &runDetail{
		RunScore: *withoutSpoilers(new(analysis.ScoreOf(run, weights))), Arithmetic: analysis.ArithmeticOf(run, weights),
		Model: run.Agent.Model, Counted: run.Counted, Withheld: run.Withheld(), Seconds: run.Seconds,
		KeyFacts: []keyFact{}, Annotations: []event.Annotation{},
	}
	if !detail.Withheld {
		detail.Annotations = append(detail.Annotations, run.Annotations...)
	}
	if run.Status == results.Scored {
		for _, id := range run.Task.KeyFacts {
			detail.KeyFacts = append(detail.KeyFacts, keyFact{id, slices.Contains(run.Facts, id)})
		}
	}
	return detail, nil
}

func (s *server) diff(ctx context.Context, in *RunPath) ([]filetree.Difference, error) {
	run, err := s.find(ctx, in.Run)
	if err != nil {
		return nil, err
	}
	differences, err := trace.Diff(ctx, s.log, run)
	if errors.Is(err, trace.ErrNoDelivery) {
		err = huma.Error404NotFound(err.Error())
	}
	return differences, err
}

type remark struct {
	Event string `json:"event,omitempty" doc:"The id of the event meant. Absent means the whole run."`
	Label string `json:"label,omitempty"`
	Value string `json:"value,omitempty"`
	Note  string `json:"note,omitempty"`
}

func (s *server) annotate(ctx context.Context, in *struct {
	RunPath
	Body remark
},
) (event.Annotation, error) {
	annotation := event.Annotation{
		Event: in.Body.Event, Author: cmp.Or(access.CallerOf(ctx).Name, s.author), Label: in.Body.Label, Value: in.Body.Value, Note: in.Body.Note,
	}
	if _, err := s.find(ctx, in.Run); err != nil {
		return annotation, err
	}
	requests := []annotate.Request{{Run: in.Run, Annotation: annotation}}
	_, err := annotate.Add(ctx, s.log, requests, time.Now())
	if _, mistaken := errors.AsType[*annotate.Mistake](err); mistaken {
		return annotation, refusal(err)
	}
	_, _ = s.runs.Refresh(ctx) // the annotation is stored either way
	return requests[0].Annotation, err
}
