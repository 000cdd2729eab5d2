// Package toolbox gives an agent its five tools in a workspace: one runs commands, and four
// handle files.
package toolbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// Shell runs commands where the agent's belong: in its sandbox.
type Shell interface {
	Exec(ctx context.Context, command sandbox.Command) (sandbox.Result, error)
}

// Box holds the tools for one workspace. It is safe for concurrent use.
type Box struct {
	workspace string
	shell     Shell
}

// New returns the tools for a workspace, which must be the shell's working folder.
func New(workspace string, shell Shell) *Box {
	return &Box{workspace: workspace, shell: shell}
}

// hostFault is an error that the agent did not cause. Every other is shown to the agent.
type hostFault struct{ error }

// errExit marks a command that failed, and whose output says so.
var errExit = errors.New("the command failed")

// Call uses a tool. Whatever the request holds, the agent gets an answer: the error is ctx's, or
// a fault of the host.
func (b *Box) Call(ctx context.Context, request event.ToolRequest) (event.ToolCall, error) {
	began := time.Now()
	output, err := b.use(ctx, request)
	if fault, ok := errors.AsType[hostFault](err); ok {
		return event.ToolCall{}, fault.error
	}
	if err != nil && !errors.Is(err, errExit) {
		output = "error: " + err.Error()
	}
	return event.ToolCall{
		ToolRequest: request, Output: clip(output), Failed: err != nil, Seconds: time.Since(began).Seconds(),
	}, nil
}

func (b *Box) use(ctx context.Context, request event.ToolRequest) (string, error) {
	var names []string
	for _, tool := range tools {
		if tool.name != request.Name {
			names = append(names, tool.name)
			continue
		}
		args, err := tool.parse(request.Arguments)
		if err != nil {
			return "", err
		}
		return tool.run(b, ctx, args)
	}
	return "", userinput.Unknown("tool", request.Name, names)
}

// arguments are those of all the tools. A tool reads only the ones that it declares.
type arguments struct {
	Command    string  `json:"command"`
	Cwd        string  `json:"cwd"`
	Timeout    float64 `json:"timeout_s"`
	Path       string  `json:"path"`
	Offset     float64 `json:"offset"`
	Limit      float64 `json:"limit"`
	Content    string  `json:"content"`
	OldText    string  `json:"old_text"`
	NewText    string  `json:"new_text"`
	ReplaceAll bool    `json:"replace_all"`
}

func (t tool) parse(text string) (arguments, error) {
	var args arguments
	if strings.TrimSpace(text) == "" {
		text = "{}"
	}
	var given map[string]json.RawMessage
	err := json.Unmarshal([]byte(text), &given)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return args, fmt.Errorf("the arguments are not valid JSON: %w", syntax)
	}
	if err != nil || given == nil {
		return args, errors.New("the arguments must be a JSON object")
	}
	for _, p := range t.parameters {
		value, present := given[p.name]
		if !present || string(value) == "null" {
			if p.required {
				return args, fmt.Errorf("%s needs the argument %q", t.name, p.name)
			}
			continue
		}
		if json.Unmarshal(fmt.Appendf(nil, "{%q:%s}", p.name, value), &args) != nil {
			return args, fmt.Errorf("the argument %q must be of type %s", p.name, p.kind)
		}
	}
	return args, nil
}
