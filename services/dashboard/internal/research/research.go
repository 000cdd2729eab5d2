// Package research holds the routes that answer from the whole log: scores, analyses and traces.
package research

import (
	"context"
	"errors"
	"fmt"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/memo"
	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/services/dashboard/internal/access"
	"github.com/fdegym/fdegym/services/dashboard/internal/runcache"
)

// Many viewers ask the same question after each change of the log.
const (
	studiesKept = 8
	answersKept = 64
)

type server struct {
	log     eventlog.Log
	runs    *runcache.Cache
	author  string
	studies *memo.Cache[*analysis.Study]
	answers *memo.Cache[any]
}

// Register adds the routes. A stranger's annotations go under the author's name.
func Register(api access.API, log eventlog.Log, runs *runcache.Cache, author string) {
	s := &server{log: log, runs: runs, author: author, studies: memo.New[*analysis.Study](studiesKept), answers: memo.New[any](answersKept)}
	get := func(id, path, summary string) access.Route { return access.Get(access.Reader, id, path, summary) }
	access.JSON(api, get("overview", "/overview", "List the experiments, and what runs can be filtered by"), s.overview)
	access.JSON(api, get("scores", "/scores", "Score and rank the agents, as `fdegym score --json` does"), s.scores)
	access.JSON(api, get("sweep", "/sweep", "Rank the agents across weights, as `fdegym sweep --json` does"), s.sweep)
	access.JSON(api, get("analyses", "/analyses", "Give five tables of `fdegym analyze`"), s.analyses)
	access.Handle(api, get("weights", "/weights", "Give the weights as a file for --weights"), s.weightsFile)
	access.JSON(api, get("runs", "/runs", "List runs"), s.list)
	access.JSON(api, get("search", "/search", "Search the texts of traces"), s.search)
	access.JSON(api, get("run", "/runs/{run}", "Give one run, with the arithmetic of its score"), s.run)
	access.JSON(api, get("timeline", "/runs/{run}/events", "Give a page of one attempt's events, with their prices"), s.timeline)
	access.JSON(api, get("diff", "/runs/{run}/diff", "Say what the delivery changed"), s.diff)
	access.JSON(api, access.Post(access.Reader, "annotate", "/runs/{run}/annotations", "Label or note a run or an event"), s.annotate)
	access.JSON(api, access.Get(access.Member, "standings", "/standings", "Rank people and agents, with nothing of their runs"), s.standings)
}

// Weighting chooses weights as the flags of the same names do.
type Weighting struct {
	Preset string   `query:"preset" default:"official"`
	Set    []string `query:"set,explode" maxItems:"100" doc:"key=value"`
}

func (w Weighting) weights() (score.Weights, error) {
	weights, err := score.Preset(w.Preset)
	for i := 0; err == nil && i < len(w.Set); i++ {
		err = weights.Assign(w.Set[i])
	}
	return weights, refusal(err)
}

// Question chooses runs and weights as the flags of the same names do.
type Question struct {
	Weighting
	Where    []string `query:"where,explode" maxItems:"20" doc:"A condition such as experiment=pilot or label.checked!=no."`
	Common   bool     `query:"common"`
	Pool     bool     `query:"pool"`
	People   bool     `query:"pool_people"`
	Interval string   `query:"interval" enum:"tasks,scenarios" default:"tasks"`
}

func refusal(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return huma.Error422UnprocessableEntity(err.Error())
}

// answer computes from a study, or recalls the result. The name tells computations apart, and
// their errors are the caller's fault.
func answer[T any](ctx context.Context, s *server, q Question, name string, compute func(*analysis.Study) (T, error)) (T, error) {
	var none T
	options := analysis.Defaults()
	options.Where, options.Common, options.Pool, options.PoolPeople, options.Unit = q.Where, q.Common, q.Pool, q.People, q.Interval
	var err error
	if options.Weights, err = q.weights(); err != nil {
		return none, err
	}
	snapshot, err := s.runs.Get(ctx)
	if err != nil {
		return none, err
	}
	key := fmt.Sprintf("%s %#v", snapshot.Revision, q)
	result, err := s.answers.Get(ctx, key+name, func() (any, error) {
		study, err := s.studies.Get(ctx, key, func() (*analysis.Study, error) { return analysis.New(snapshot.Set, options) })
		if err != nil {
			return nil, err
		}
		return compute(study)
	})
	if err != nil {
		return none, refusal(err)
	}
	return result.(T), nil
}

// plain asks about all runs, under the default weights.
var plain = Question{Weighting: Weighting{Preset: "official"}, Interval: analysis.Tasks}
