package stepcmd

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/gym"
	"github.com/fdegym/fdegym/internal/table"
)

func submitCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "submit RUN",
		Short: "End a started run, and print its verdict",
		Long: `End a started run, have its workspace graded, and print the verdict. For a run that is over, print
the verdict again. The exit status is 1 if the run has no score.`,
		Args: cobra.ExactArgs(1),
	}
	summary := cmd.Flags().String("summary", "", "the agent's closing `words`, for the trace")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = inGym(a, func(ctx context.Context, g *gym.Gym, args []string) error {
		return submit(ctx, a, g, args[0], *summary, *asJSON)
	})
	return cmd
}

func submit(ctx context.Context, a *app.App, g *gym.Gym, run, summary string, asJSON bool) error {
	verdict, err := g.Submit(ctx, run, summary)
	if err != nil {
		return err
	}
	if asJSON {
		err = table.WriteJSON(a.Out, verdict)
	} else {
		_, err = fmt.Fprint(a.Out, gym.Describe(verdict))
	}
	if err == nil && verdict.Score == nil {
		return &app.ExitError{Status: 1}
	}
	return err
}
