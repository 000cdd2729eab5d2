package stepcmd

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/gym"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/userinput"
)

func startCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "start TASK",
		Short: "Start a run that your agent works with exec and submit",
		Long: `Start a run that your agent works step by step. The run's id goes to stdout, and the brief to stderr.

TASK is scenario/variant, or a scenario for its base variant. Every run that is started counts: one
that is not submitted is graded as it stands at its time limit.`,
		Example: `  RUN=$(fdegym start dock_detention --name pilot --agent mine)
  fdegym exec $RUN -- bin/ask --who
  fdegym submit $RUN`,
		Args: cobra.ExactArgs(1), ValidArgsFunction: app.CompleteTasks,
	}
	options := runFlags(a, cmd, event.AgentOutside)
	cmd.RunE = inGym(a, func(ctx context.Context, g *gym.Gym, args []string) error {
		started, err := g.Start(ctx, options(args[0]))
		if err != nil {
			return err
		}
		a.Warn(started.Warnings)
		fmt.Fprint(a.Err, userinput.Printable(started.Brief))
		_, err = fmt.Fprintln(a.Out, started.Run)
		return err
	})
	return cmd
}

func holdCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use: gym.HoldCommand, Short: "Hold one run until it is graded", Hidden: true, Args: cobra.NoArgs,
		RunE: inGym(a, func(ctx context.Context, g *gym.Gym, _ []string) error { return g.Hold(ctx) }),
	}
}
