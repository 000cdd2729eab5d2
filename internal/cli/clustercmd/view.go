package clustercmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/viewer"
)

func viewCommand(a *app.App) *cobra.Command {
	var flags app.Dashboard
	var owner string
	cmd := &cobra.Command{
		Use:   "view",
		Short: "Open the dashboard and the workbench in a browser",
		Long: `Serve the dashboard on the log, and print its link. It shows runs as they happen, also those that
were started from another terminal. The link's token also opens the workbench, where you can work a
task yourself.`,
		Example: "  fdegym view\n  fdegym view --addr 127.0.0.1:0\n  fdegym view --accounts    # then: fdegym invite --role researcher",
		Args:    cobra.NoArgs,
	}
	address := addressFlag(cmd)
	cmd.Flags().BoolVar(&flags.Accounts, "accounts", false, "have people sign in, as researchers or learners")
	cmd.Flags().StringVar(&owner, "as", "", "the `name` on your runs and annotations (default: your user name)")
	app.ScenariosFlag(cmd, &flags.Scenarios)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx, s := cmd.Context(), &a.Settings
		s.DashboardAddr, s.Accounts = cmp.Or(*address, s.DashboardAddr), flags.Accounts || s.Accounts
		if flags.Scenarios != nil {
			s.Scenarios = flags.Scenarios
		}
		v, err := viewer.Listen(ctx, a, owner)
		if err != nil {
			return err
		}
		defer v.Close()
		log, err := a.OpenLog(ctx)
		if err != nil {
			return err
		}
		defer log.Close()
		err = v.Run(ctx, log, func() {
			fmt.Fprintln(a.Out, v.Link())
			fmt.Fprintln(a.Err, "Open that link in a browser. Ctrl-C stops the dashboard; runs go on.")
		})
		if errors.Is(err, context.Canceled) { // that is how it is meant to end
			return nil
		}
		return err
	}
	return cmd
}

func addressFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("addr", "", "the `address` on which the dashboard listens (default $FDEGYM_DASHBOARD_ADDR, or 127.0.0.1:7878)")
}
