package research

import (
	"context"
	"time"

	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/analysis"
)

const (
	mostMatches    = 100
	searchPatience = 20 * time.Second
)

type match struct {
	Run     string `json:"run"`
	Event   string `json:"event"`
	Agent   string `json:"agent"`
	Task    string `json:"task"`
	Field   string `json:"field"`
	Excerpt string `json:"excerpt"`
}

type matches struct {
	Matches []match `json:"matches"`
	Cut     bool    `json:"cut" doc:"The search stopped at 100 matches or 20 seconds."`
}

func (s *server) search(ctx context.Context, in *struct {
	Text  string   `query:"q" required:"true" minLength:"2" maxLength:"200"`
	Where []string `query:"where,explode" maxItems:"20"`
},
) (matches, error) {
	found := matches{Matches: []match{}}
	pattern, err := trace.Literal(in.Text)
	if err != nil {
		return found, refusal(err)
	}
	search := trace.Search{Pattern: pattern}
	if q := plain; len(in.Where) > 0 {
		q.Where = in.Where
		if search.Filter.Runs, err = answer(ctx, s, q, "ids", runIDs); err != nil {
			return found, err
		}
	}
	searching, cancel := context.WithTimeout(ctx, searchPatience)
	defer cancel()
	for m, err := range search.Matches(searching, s.log) {
		if found.Cut = searching.Err() != nil || len(found.Matches) == mostMatches; found.Cut {
			break
		}
		if err != nil {
			return found, err
		}
		found.Matches = append(found.Matches, match{m.Event.Run, m.Event.ID(), m.Spec.Agent.Label, m.Spec.Task.Name(), m.Field, m.Excerpt})
	}
	return found, nil
}

func runIDs(study *analysis.Study) (ids []string, _ error) {
	for _, r := range study.RunScores() {
		ids = append(ids, r.Run)
	}
	return ids, nil
}
