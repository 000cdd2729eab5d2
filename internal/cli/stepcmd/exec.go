package stepcmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/gym"
	"github.com/fdegym/fdegym/pkg/steps"
)

// These are as for timeout(1), and for a command whose reader has left.
const (
	exitTimedOut   = 124
	exitBrokenPipe = 128 + int(syscall.SIGPIPE)
)

func execCommand(a *app.App) *cobra.Command {
	var (
		command steps.Command
		noStdin bool
	)
	cmd := &cobra.Command{
		Use:   "exec RUN -- CMD…",
		Short: "Run a command in a started run's sandbox",
		Long: `Run a command in a started run's sandbox, and pass on its output and exit status.

Several words are a program and its arguments; a single one is a line for sh. Stdin is passed on
unless it is a terminal.`,
		Example: `  fdegym exec $RUN -- ls system
  fdegym exec $RUN -- 'cat > notes.md' <<'END'
  What I have learned
  END`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("exec takes a run's id and a command, as in: fdegym exec RUN -- ls")
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&command.Dir, "cwd", "", "`folder` to run it in (default: the workspace)")
	cmd.Flags().DurationVar(&command.Timeout, "timeout", 0, "kill it after this time, with exit status 124 (default: when the run ends)")
	cmd.Flags().BoolVarP(&noStdin, "no-stdin", "n", false, "leave stdin alone, as a loop that reads from it needs")
	cmd.RunE = inGym(a, func(ctx context.Context, g *gym.Gym, args []string) error {
		if command.Timeout < 0 {
			return app.BadInput(fmt.Errorf("timeout: %s is negative", command.Timeout))
		}
		if command.Args = args[1:]; len(command.Args) == 1 {
			command.Args = []string{"sh", "-c", args[1]}
		}
		streams := steps.Streams{Out: a.Out, Err: a.Err}
		if !noStdin && !app.IsTerminal(a.In) {
			streams.In = a.In
		}
		// A reader that leaves early, as head does, must not end us before we have ended the command.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		return g.With(ctx, args[0], func(run *steps.Run) error {
			switch exit, err := run.Exec(ctx, command, streams); {
			case errors.Is(err, syscall.EPIPE):
				return &app.ExitError{Status: exitBrokenPipe}
			case err != nil:
				return err
			case exit.TimedOut:
				return &app.ExitError{Status: exitTimedOut, Err: fmt.Errorf("the command was killed after %s", command.Timeout)}
			case exit.Code != 0:
				return &app.ExitError{Status: exit.Code}
			}
			return nil
		})
	})
	return cmd
}
