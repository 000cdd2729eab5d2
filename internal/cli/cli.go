// Package cli joins the groups of commands into one program.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// Main runs the command line and returns the exit status. The first interrupt asks the command to
// stop; a second one ends the program at once.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop)

	a := &app.App{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Recover: pipeline.Recover}
	began := false
	root := rootCommand(a, &began)
	err := root.ExecuteContext(ctx)
	if !began {
		err = app.BadInput(err)
	}
	if errors.Is(err, context.Canceled) && ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if err != nil && err.Error() != "" {
		fmt.Fprintln(a.Err, "fdegym:", userinput.Printable(err.Error()))
	}
	return app.ExitStatus(err)
}

// rootCommand sets began once the flags and arguments have been accepted.
func rootCommand(a *app.App, began *bool) *cobra.Command {
	var data string
	root := &cobra.Command{
		Use:           "fdegym",
		Short:         "Evaluate agents, and people, as forward-deployed engineers",
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) (err error) {
			if err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err != nil {
				return err
			}
			if a.Settings, err = app.LoadSettings(); err != nil {
				return err
			}
			if data != "" {
				a.Settings.Data = data
			}
			a.Logger = slog.New(slog.NewTextHandler(a.Err, &slog.HandlerOptions{Level: *cmp.Or(a.Settings.LogLevel, new(slog.LevelWarn))}))
			*began = true
			return nil
		},
	}
	root.PersistentFlags().StringVar(&data, "data", "", "data `folder` (default $FDEGYM_DATA, or .fdegym)")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	for _, group := range groups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands(a) {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}
