// Package clustercmd holds the commands that serve, watch and stop work that runs elsewhere.
package clustercmd

import (
	"cmp"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/serve"
)

// Commands returns the group's commands.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{viewCommand(a), statusCommand(a), cancelCommand(a), serveCommand(a), inviteCommand(a)}
}

func serveCommand(a *app.App) *cobra.Command {
	var adminAddr string
	cmd := &cobra.Command{
		Use:   "serve [SERVICE…]",
		Short: "Run services of a cluster, or all of them",
		Long: `Run services of a cluster, or all of them: ` + strings.Join(serve.Names(), ", ") + `.

Any number of each may run, on any machines that reach FDEGYM_NATS_URL. On SIGTERM they take no new
work, and have FDEGYM_DRAIN to finish what they have. Logs go to stderr as JSON lines.`,
		ValidArgs: serve.Names(),
	}
	cmd.Flags().StringVar(&adminAddr, "admin-addr", "", "`address` for /healthz, /readyz and /metrics (default $FDEGYM_ADMIN_ADDR, or none)")
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		a.Settings.AdminAddr = cmp.Or(adminAddr, a.Settings.AdminAddr)
		a.Logger = slog.New(slog.NewJSONHandler(a.Err, &slog.HandlerOptions{Level: *cmp.Or(a.Settings.LogLevel, new(slog.LevelInfo))}))
		err := serve.Run(cmd.Context(), a, names)
		if status := app.ExitStatus(err); status == 1 { // bad usage stays a plain line, for whoever typed it
			a.Logger.Error("failed", "error", err)
			return &app.ExitError{Status: status}
		}
		return err
	}
	return cmd
}
