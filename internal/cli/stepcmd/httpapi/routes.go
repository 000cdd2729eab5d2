package httpapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/pkg/toolbox"
)

// reply is how huma takes a response's body.
type reply[T any] struct{ Body T }

type task struct {
	Task   string   `json:"task"`
	Levels []string `json:"levels" nullable:"false"`
}

type taskList struct {
	Tasks []task `json:"tasks" nullable:"false"`
}

func (s *server) tasks(context.Context, *struct{}) (*reply[taskList], error) {
	var list taskList
	for _, t := range s.Tasks {
		list.Tasks = append(list.Tasks, task{Task: t.Name(), Levels: t.Scenario.Levels})
	}
	return &reply[taskList]{list}, nil
}

type resetRequest struct {
	Task      string  `json:"task" minLength:"1" maxLength:"200" doc:"scenario/variant, or a scenario for its base variant."`
	Level     string  `json:"level,omitempty" maxLength:"10" doc:"L0 to L3. This and the fields below default to the server's flags."`
	WorldSeed *int64  `json:"world_seed,omitempty" nullable:"false"`
	Name      string  `json:"name,omitempty" maxLength:"100" doc:"The experiment that the run belongs to."`
	Agent     string  `json:"agent,omitempty" maxLength:"200" doc:"The label that the run counts for."`
	Seconds   float64 `json:"max_time_s,omitempty" exclusiveMinimum:"0" maximum:"2592000" doc:"Seconds after which the run is graded as it stands."`
}

type tool struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Parameters  map[string]any `json:"parameters" doc:"The JSON Schema of its arguments."`
}

type startedRun struct {
	Run        string   `json:"run"`
	Experiment string   `json:"experiment"`
	Task       string   `json:"task"`
	Brief      string   `json:"brief" doc:"The first observation: the text of TASK.md."`
	Tools      []tool   `json:"tools" nullable:"false"`
	Warnings   []string `json:"warnings,omitempty" nullable:"false"`
}

func (s *server) reset(ctx context.Context, in *struct{ Body resetRequest }) (*reply[startedRun], error) {
	o, asked := s.Defaults, in.Body
	o.Task, o.Level, o.Name, o.Agent = asked.Task, cmp.Or(asked.Level, o.Level), cmp.Or(asked.Name, o.Name), cmp.Or(asked.Agent, o.Agent)
	o.WorldSeed, o.MaxTime = *cmp.Or(asked.WorldSeed, &o.WorldSeed), cmp.Or(time.Duration(asked.Seconds*float64(time.Second)), o.MaxTime)
	if !s.reserveSeat(ctx) {
		return nil, huma.Error429TooManyRequests(fmt.Sprintf("%d runs are open; submit one, or raise --max-runs", s.MaxRuns))
	}
	started, err := s.Gym.Start(ctx, o)
	if err != nil {
		s.seats.unreserve()
		return nil, problem(err)
	}
	s.seats.take(started.Run, time.Now().Add(o.MaxTime))
	out := startedRun{Run: started.Run, Experiment: started.Experiment, Task: started.Task, Brief: started.Brief, Warnings: started.Warnings}
	for _, definition := range toolbox.Definitions() {
		out.Tools = append(out.Tools, tool{definition.Name, definition.Description, definition.Schema})
	}
	return &reply[startedRun]{out}, nil
}

// reserveSeat asks the log before it gives up, since a run can end without this server's knowing.
func (s *server) reserveSeat(ctx context.Context) bool {
	if s.seats.reserve(time.Now()) {
		return true
	}
	for _, run := range s.seats.runs() {
		if s.Gym.Over(ctx, run) {
			s.seats.free(run)
		}
	}
	return s.seats.reserve(time.Now())
}

type stepRequest struct {
	Tool      string `json:"tool" maxLength:"200" doc:"run_command, read_file, write_file, edit_file or list_files. The reply to a reset describes each."`
	Arguments any    `json:"arguments,omitempty" doc:"An object, or its JSON text as a model wrote it."`
	ID        string `json:"id,omitempty" maxLength:"200" doc:"Makes the step safe to send again: one with the id of an earlier step gets that step's reply."`
}

type observation struct {
	Output string `json:"output"`
	Failed bool   `json:"failed" doc:"Set for an unknown tool, bad arguments and a command's non-zero exit. The output says which."`
	Done   bool   `json:"done" doc:"The run is over, so the step was not taken or was cut short. Submit gives the reward."`
}

func (s *server) step(ctx context.Context, in *struct {
	Run  string `path:"run"`
	Body stepRequest
},
) (*reply[observation], error) {
	arguments, isText := in.Body.Arguments.(string)
	if !isText && in.Body.Arguments != nil {
		encoded, err := event.Marshal(in.Body.Arguments)
		if err != nil {
			return nil, problem(err)
		}
		arguments = string(encoded)
	}
	result, err := s.Gym.Use(ctx, in.Run, event.ToolRequest{ID: in.Body.ID, Name: in.Body.Tool, Arguments: arguments})
	switch {
	case errors.Is(err, steps.ErrOver):
		s.seats.free(in.Run)
		return &reply[observation]{observation{Output: steps.ErrOver.Error(), Failed: true, Done: true}}, nil
	case err != nil:
		return nil, problem(err)
	}
	return &reply[observation]{observation{Output: result.Output, Failed: result.Failed}}, nil
}

type submitRequest struct {
	Summary string `json:"summary,omitempty" doc:"The agent's closing words, for the trace."`
}

func (s *server) submit(ctx context.Context, in *struct {
	Run  string `path:"run"`
	Body *submitRequest
},
) (*reply[steps.Verdict], error) {
	verdict, err := s.Gym.Submit(ctx, in.Run, cmp.Or(in.Body, &submitRequest{}).Summary)
	if err != nil {
		return nil, problem(err)
	}
	s.seats.free(in.Run)
	return &reply[steps.Verdict]{verdict}, nil
}
