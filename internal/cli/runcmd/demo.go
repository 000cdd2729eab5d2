package runcmd

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/cli/scorecmd"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

const demoContactWeight = "4"

var (
	demoTasks  = []string{"dock_detention/base", "chargeback_desk/base"}
	demoAgents = []string{event.AgentIdle, event.AgentSolution + ":literal", event.AgentWalkthrough, event.AgentPest}
)

func demoCommand(a *app.App) *cobra.Command {
	request := planner.Defaults()
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Score four scripted agents, then rescore the log; no key, no network",
		Args:  cobra.NoArgs,
	}
	cmd.Flags().StringVar(&request.Name, "name", "", "the experiment's `name` (default: the date and a random id)")
	cmd.Flags().StringVar(&request.Sandbox, "sandbox", request.Sandbox, "auto, bwrap, landlock, or none to run unconfined")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		request.Tasks = demoTasks
		if request.Agents, err = planner.Cross(demoAgents, nil, event.Agent{}); err != nil {
			return err
		}
		e, plan, err := planned(a, request)
		if err != nil {
			return err
		}
		return e.runNew(cmd.Context(), plan, func(ctx context.Context, log eventlog.Reader) error {
			return printDemo(ctx, a, log, plan.Experiment)
		})
	}
	return cmd
}

func printDemo(ctx context.Context, a *app.App, log eventlog.Reader, experiment string) error {
	fmt.Fprint(a.Out, `
idle changes nothing. solution:literal builds what the sponsor asked for. walkthrough asks the
right people, then solves the real problem. pest asks everyone vague questions.
0 is the customer's system untouched and 1 the reference solution, less the cost of contact.

`)
	weights := score.Default()
	if err := scorecmd.PrintScores(ctx, a, log, experiment, weights, false); err != nil {
		return err
	}
	fmt.Fprintf(a.Out, "\nThe same log, with contact %s times as dear. Nothing runs again:\n  fdegym score %s --set contact=%[1]s\n\n", demoContactWeight, experiment)
	if err := weights.Set("contact", demoContactWeight); err != nil {
		return err
	}
	if err := scorecmd.PrintScores(ctx, a, log, experiment, weights, false); err != nil {
		return err
	}
	set, err := results.Load(ctx, log, results.Selection{Experiments: []string{experiment}})
	if err != nil {
		return err
	}
	for _, run := range set.Runs {
		if run.Agent.Kind == event.AgentWalkthrough {
			fmt.Fprintf(a.Out, "\nTo read one run as a story:\n  fdegym show %s\n", run.ID)
			break
		}
	}
	return nil
}
