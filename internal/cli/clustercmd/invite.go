package clustercmd

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/accounts"
	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/viewer"
)

func inviteCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "invite",
		Short: "Print a link with which one person can join a shared dashboard",
		Long: `Print a link with which one person can join a dashboard that has accounts. It holds for seven days.
Run this where the dashboard's data folder is. A researcher can invite others in the browser too.`,
		Args: cobra.NoArgs,
	}
	role := cmd.Flags().String("role", string(accounts.Learner), "learner, or researcher, who sees everything")
	name := cmd.Flags().String("reset", "", "let the account of this `name` choose a new password instead")
	address := addressFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("role", "reset")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		store, err := accounts.Open(cmd.Context(), a.Settings.Data)
		if err != nil {
			return err
		}
		defer store.Close()
		secret, err := store.Invite(cmd.Context(), accounts.Role(*role), *name)
		if _, mistaken := errors.AsType[accounts.Mistake](err); mistaken {
			return app.BadInput(err)
		}
		if err == nil {
			_, err = fmt.Fprintln(a.Out, viewer.BaseURL(a.Settings, cmp.Or(*address, a.Settings.DashboardAddr))+accounts.JoinPath(secret))
		}
		return err
	}
	return cmd
}
