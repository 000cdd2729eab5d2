package adapter

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/toolbox"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
	"github.com/fdegym/fdegym/services/adapter/internal/bench"
	"github.com/fdegym/fdegym/services/adapter/internal/minimal"
	"github.com/fdegym/fdegym/services/adapter/internal/program"
)

var vagueQuestions = []string{
	"Anything I should know?", "Can you tell me everything?", "Is there anything else?", "What would you do?", "Any more thoughts?",
}

// drive lets the run's agent work.
func (a *attempt) drive(ctx context.Context) (agent.Outcome, error) {
	config := a.work.Run.Agent
	// An agent with no model has used none, which is not the same as an unknown amount.
	scripted := agent.Outcome{Ending: event.EndFinished, Turns: new(0), USD: new(0.0)}
	switch config.Kind {
	case event.AgentIdle:
		return scripted, nil
	case event.AgentPest:
		return scripted, a.pester(ctx)
	case event.AgentSolution:
		return scripted, a.solve(ctx, config.Solution)
	case event.AgentWalkthrough:
		return scripted, a.walkThrough(ctx)
	case event.AgentScript:
		timedOut, err := a.runScript(ctx, config)
		if timedOut {
			scripted.Ending = event.EndMaxTime
		}
		return scripted, err
	case event.AgentMinimal:
		return minimal.Run(ctx, a.desk, config, a.models)
	case event.AgentOutside:
		workbench := &bench.Bench{
			Desk: a.desk, Workspace: a.path(workspaceFolder), Handed: a.handed,
			Contact: func(request contact.Request) contact.View { return a.contacts.inTurn(ctx, ctx, request) },
		}
		return serveOutside(ctx, a.bus, a.work.Source, workbench, time.Duration(config.Limits.Seconds*float64(time.Second)))
	case event.AgentCommand:
		return program.Run(ctx, a.desk, config, a.models)
	}
	return scripted, &agent.Fault{Remedy: event.RemedyGiveUp, Err: fmt.Errorf("this adapter knows no agent of kind %q", config.Kind)}
}

func (a *attempt) pester(ctx context.Context) error {
	for _, text := range vagueQuestions {
		for _, person := range a.world.Task.Cast.IDs() {
			if _, err := a.contacts.make(ctx, contact.Request{Op: contact.Ask, To: person, Text: text}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *attempt) solve(ctx context.Context, solution string) error {
	return a.world.Solve(ctx, a.site.Access(a.path(workspaceFolder)), solution)
}

func (a *attempt) walkThrough(ctx context.Context) error {
	for _, step := range a.world.Task.Walkthrough {
		request := contact.Request{Op: contact.Ask, To: step.Ask, Text: step.Text}
		switch {
		case step.WaitHours > 0:
			request = contact.Request{Op: contact.Wait, Hours: step.WaitHours}
		case step.Inbox:
			request.Op = contact.Inbox
		case step.Trial:
			request.Op = contact.ReserveTrial
		}
		if _, err := a.contacts.make(ctx, request); err != nil {
			return err
		}
	}
	return a.solve(ctx, "oracle")
}

// runScript runs a user's script with the interpreter that its first line names, or with sh.
func (a *attempt) runScript(ctx context.Context, config event.Agent) (timedOut bool, err error) {
	script, err := a.bus.Blobs(a.work.Source.Plan).Blob(ctx, config.Script)
	if err != nil {
		return false, err
	}
	path := filepath.Join(a.path(tempFolder), "agent-script")
	if err := os.WriteFile(path, script, 0o644); err != nil {
		return false, err
	}
	interpreter := []string{"sh"}
	if first, _, _ := strings.Cut(string(script), "\n"); strings.HasPrefix(first, "#!") && len(strings.Fields(first[2:])) > 0 {
		interpreter = strings.Fields(first[2:])
	}
	began := time.Now()
	result, err := a.desk.Exec(ctx, sandbox.Command{
		Args: append(interpreter, path), Timeout: time.Duration(config.Limits.Seconds * float64(time.Second)),
	})
	if err != nil {
		return false, err
	}
	if result.ExitCode == sandbox.ExitCannotRun || result.ExitCode == sandbox.ExitNotFound {
		text := fmt.Sprintf("the script exited with code %d, which means that a program could not be run", result.ExitCode)
		if err := a.work.Emit(ctx, time.Now(), event.Notice{About: "program_failed", Text: text}); err != nil {
			return false, err
		}
	}
	arguments, err := event.Marshal(map[string]string{"command": string(script)})
	if err != nil {
		return false, err
	}
	return result.TimedOut, a.work.Emit(ctx, began, event.ToolCall{
		ToolRequest: event.ToolRequest{ID: "script", Name: toolbox.RunCommand, Arguments: string(arguments)},
		Output:      strings.ToValidUTF8(string(result.Output), "\uFFFD"), Failed: result.ExitCode != 0, Seconds: time.Since(began).Seconds(),
	})
}
