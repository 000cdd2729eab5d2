package stepcmd

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/cli/stepcmd/httpapi"
	"github.com/fdegym/fdegym/internal/gym"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario"
)

func apiCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "api",
		Short: "Serve reset, step and submit over HTTP, for training loops",
		Long: `Serve reset, step and submit over HTTP, and print the URL. ` + httpapi.DescriptionPath + ` describes the routes.

Requests need the bearer token in $` + tokenVariable + `, or else the one that is printed on stderr. The
flags are the defaults of every run. Runs outlive the server.`,
		Example: "  " + tokenVariable + "=secret fdegym api --name training --agent policy-7",
		Args:    cobra.NoArgs,
	}
	options := runFlags(a, cmd, event.AgentOutside)
	address := cmd.Flags().String("addr", "127.0.0.1:8390", "`host:port` to listen on")
	maxRuns := cmd.Flags().Int("max-runs", 32, "runs that may be open at once")
	cmd.RunE = inGym(a, func(ctx context.Context, g *gym.Gym, _ []string) error {
		if *maxRuns < 1 {
			return app.BadInput(fmt.Errorf("max-runs: %d is less than 1", *maxRuns))
		}
		defaults := options("")
		if defaults.Name == "" {
			defaults.Name = gym.NewName()
		}
		tasks, err := checkedTasks(ctx, g, defaults)
		if err != nil {
			return err
		}
		fmt.Fprintf(a.Err, "Runs go to experiment %s, unless a reset names another.\n", defaults.Name)
		handler := httpapi.Handler(httpapi.Config{Gym: g, Defaults: defaults, Tasks: tasks, MaxRuns: *maxRuns})
		return serveHTTP(ctx, a, *address, "", handler, httpapi.DescriptionPath)
	})
	return cmd
}

// checkedTasks loads every task and tries the defaults on one, so that what is wrong with either
// is told to the operator now, and not to an agent later.
func checkedTasks(ctx context.Context, g *gym.Gym, defaults gym.Options) ([]*scenario.Task, error) {
	catalog, err := app.Catalog(defaults.Scenarios)
	if err != nil {
		return nil, err
	}
	tasks, err := catalog.Select(nil)
	if err != nil {
		return nil, app.BadInput(err)
	}
	fitting := slices.IndexFunc(tasks, func(t *scenario.Task) bool {
		return slices.Contains(t.Scenario.Levels, strings.ToUpper(defaults.Level))
	})
	defaults.Task = tasks[max(fitting, 0)].Name()
	_, err = g.Preview(ctx, defaults)
	return tasks, err
}
