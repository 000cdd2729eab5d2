package clustercmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/steps"
)

func cancelCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:   "cancel EXP",
		Short: "Stop an experiment that is running",
		Long: `Stop an experiment that is running, in another terminal or in a cluster.

Attempts under way are void, and what was delivered is graded. resume takes the rest up again.
The runs of outside agents are theirs to submit, and go on.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			log, err := a.OpenLog(cmd.Context())
			if err != nil {
				return cancelWithoutLog(cmd.Context(), a, args[0], err)
			}
			defer log.Close()
			if cancelled, err := cancel(cmd.Context(), a, log, args[0]); cancelled || err != nil {
				return err
			}
			if err := app.RequireHeld(cmd.Context(), log, eventlog.Filter{Experiments: args}); err != nil {
				return err
			}
			fmt.Fprintf(a.Out, "Experiment %s has nothing running that can be stopped.\n", args[0])
			return nil
		},
	}
}

func cancel(ctx context.Context, a *app.App, log eventlog.Log, experiment string) (cancelled bool, err error) {
	p, err := pipeline.Attach(ctx, a, log, experiment)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	defer p.Close()
	return cancelPlans(ctx, a, p, experiment)
}

// cancelWithoutLog is for a cluster whose log is down, where runs go on spending. If it stops
// nothing, it returns the log's error.
func cancelWithoutLog(ctx context.Context, a *app.App, experiment string, logErr error) error {
	if !pipeline.Clustered(a) {
		return logErr
	}
	b, err := pipeline.Connect(ctx, a, event.Client)
	if err != nil {
		return err
	}
	defer b.Close()
	if cancelled, err := cancelPlans(ctx, a, &pipeline.Pipeline{Bus: b}, experiment); cancelled || err != nil {
		return err
	}
	return logErr
}

func cancelPlans(ctx context.Context, a *app.App, p *pipeline.Pipeline, experiment string) (cancelled bool, err error) {
	// JetStream is asked, not the log, which may be behind.
	plans, err := p.Bus.Unfinished(ctx)
	for _, submission := range plans {
		if err != nil || submission.Experiment != experiment {
			continue
		}
		payload, _ := submission.Decode()
		if submitted, ok := payload.(*event.PlanSubmitted); !ok || !steps.IsOutside(*submitted) {
			cancelled, err = true, p.Cancel(ctx, experiment, submission.Plan, "by fdegym cancel")
		}
	}
	if cancelled && err == nil {
		fmt.Fprintf(a.Out, "Experiment %s is stopping. `fdegym resume %[1]s` takes it up again.\n", experiment)
	}
	return cancelled, err
}
