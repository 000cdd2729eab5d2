// Package program runs an agent program of the user's in the sandbox, behind a proxy that is its
// only way to a model.
package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/model/ledger"
	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
	"github.com/fdegym/fdegym/services/adapter/internal/minimal"
)

// limitReached stops the program. It is the ending.
type limitReached string

func (l limitReached) Error() string { return string(l) }

// Run lets the program work until it exits or meets a limit. However it exits, its work is graded.
// The outcome holds the turns and the spend even when there is an error.
func Run(ctx context.Context, desk agent.Desk, config event.Agent, models *model.Registry) (agent.Outcome, error) {
	for _, mount := range config.Mounts {
		if _, err := os.Stat(mount); err != nil {
			return agent.Outcome{}, &agent.Fault{Remedy: event.RemedyGiveUp, Err: fmt.Errorf("the agent program is not installed on this adapter: %w", err)}
		}
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	account := ledger.New(desk, config)
	p := &proxy{ctx: ctx, stop: stop, ledger: account, transcript: newTranscript(desk)}

	environment := []string{"FDEGYM_PROMPT=" + minimal.Instructions(config)}
	var ports []int
	if config.Model != "" {
		relay, err := models.Relay(config.Model, config.Price)
		if err != nil {
			return agent.Outcome{}, &agent.Fault{Remedy: event.RemedyHalt, Err: err}
		}
		if err := p.start(relay); err != nil {
			return agent.Outcome{}, err
		}
		environment, ports = append(environment, p.environment(config.Model)...), []int{p.server.Port}
	}
	desk.Allow(config.Mounts, ports)
	go p.stopAtTimeLimit(running)

	result, err := execute(running, desk, sandbox.Command{
		Args: []string{"sh", "-c", config.Command},
		Env:  slices.Concat(environment, config.Environment),
	})
	cause := cmp.Or(p.close(), err)

	outcome := agent.Outcome{Ending: event.EndFinished, Summary: p.transcript.lastWords}
	outcome.Turns, outcome.USD = account.Totals()
	report := fmt.Sprintf("the program exited with code %d", result.ExitCode)
	if limit, reached := errors.AsType[limitReached](cause); reached {
		outcome.Ending, report = string(limit), "the program was stopped at "+string(limit)
	} else if cause != nil {
		return outcome, cause
	}
	why, refused := p.onlyRefused()
	if refused {
		report += fmt.Sprintf(", and none of its model calls succeeded (the last: %.500s)", why)
	}
	if len(result.Output) > 0 {
		report += "; its output ends:\n" + string(result.Output)
	}
	if refused || cause == nil && result.ExitCode != 0 {
		return outcome, account.Notice(ctx, "program_failed", report)
	}
	return outcome, account.Notice(ctx, "program", report)
}
