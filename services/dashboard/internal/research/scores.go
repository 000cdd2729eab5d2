package research

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/stats"
)

func (s *server) scores(ctx context.Context, in *struct {
	Question
	By []string `query:"by,explode" maxItems:"5"`
},
) (*analysis.Scoreboard, error) {
	return s.scoreboard(ctx, in.Question, in.By)
}

func (s *server) scoreboard(ctx context.Context, q Question, by []string) (*analysis.Scoreboard, error) {
	return answer(ctx, s, q, fmt.Sprintf("scores %q", by), func(study *analysis.Study) (*analysis.Scoreboard, error) {
		return study.Scoreboard(analysis.Layout{By: by})
	})
}

func (s *server) sweep(ctx context.Context, in *struct {
	Question
	Vary string `query:"vary" default:"contact=0:4:0.25" doc:"key=from:to:step, or key=a,b,c"`
},
) (*analysis.Sweep, error) {
	grid, err := analysis.ParseGrid(in.Vary)
	if err != nil {
		return nil, refusal(err)
	}
	return answer(ctx, s, in.Question, "sweep "+in.Vary, func(study *analysis.Study) (*analysis.Sweep, error) { return study.Sweep(ctx, grid) })
}

type analyses struct {
	analysis.Basis
	Ladder    []analysis.Rung      `json:"ladder"`
	Discovery []analysis.Discovery `json:"discovery"`
	Matrix    []analysis.Profile   `json:"matrix"`
	Points    []analysis.Account   `json:"points"`
	Spend     []analysis.Spend     `json:"spend"`
}

func (s *server) analyses(ctx context.Context, q *Question) (*analyses, error) {
	return answer(ctx, s, *q, "analyses", func(study *analysis.Study) (*analyses, error) {
		all := &analyses{Basis: study.Basis}
		all.Warnings = append(slices.Clone(all.Warnings), study.AccountWarnings()...)
		var parts sync.WaitGroup
		parts.Go(func() { all.Points = study.Accounts() })
		parts.Go(func() { all.Ladder = study.Ladder() })
		all.Discovery, all.Matrix, all.Spend = study.Discoveries(), study.Matrix(), study.Spends()
		parts.Wait()
		return all, nil
	})
}

type download struct {
	Type        string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

func (s *server) weightsFile(_ context.Context, in *Weighting) (*download, error) {
	weights, err := in.weights()
	if err != nil {
		return nil, err
	}
	text, err := json.MarshalIndent(weights, "", "  ")
	return &download{"application/json", `attachment; filename="weights.json"`, append(text, '\n')}, err
}

// placing is all that a learner may know of others.
type placing struct {
	analysis.Subject
	Rank     *int            `json:"rank"`
	Score    *float64        `json:"score"`
	CI95     *stats.Interval `json:"ci95"`
	Tasks    int             `json:"tasks"`
	Resolved int             `json:"resolved"`
}

func (s *server) standings(ctx context.Context, _ *struct{}) ([]placing, error) {
	board, err := s.scoreboard(ctx, plain, nil)
	if err != nil {
		return nil, err
	}
	places := []placing{}
	for _, g := range board.Groups {
		if !g.Reference {
			places = append(places, placing{g.Subject, g.Rank, g.Score, g.CI95, g.Tasks, g.Resolved})
		}
	}
	return places, nil
}
