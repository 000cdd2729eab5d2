// Package stepcmd holds the commands by which agents beyond the sandbox, and people, work a task.
package stepcmd

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/gym"
	"github.com/fdegym/fdegym/internal/planner"
)

// Commands returns the group's commands.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{startCommand(a), execCommand(a), submitCommand(a), apiCommand(a), mcpCommand(a), playCommand(a), holdCommand(a)}
}

// inGym makes a command's RunE.
func inGym(a *app.App, run func(ctx context.Context, g *gym.Gym, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		g, err := gym.Open(cmd.Context(), a)
		if err != nil {
			return err
		}
		defer g.Close()
		return run(cmd.Context(), g, args)
	}
}

// runFlags gives a command the flags that describe a run. The function that it returns puts them
// together once they are parsed.
func runFlags(a *app.App, cmd *cobra.Command, label string) func(task string) gym.Options {
	var o gym.Options
	defaults, flags := planner.Defaults(), cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.Name, "name", "", "the experiment's `name`, which any number of runs may share (default: the date and a random id)")
	flags.StringVarP(&o.Agent, "agent", "a", label, "`label` that the run counts for")
	flags.StringVarP(&o.Level, "level", "l", defaults.Levels[0], "`level` of the brief, from L0 (says most) to L3 (the sponsor's request)")
	flags.Int64Var(&o.WorldSeed, "world-seed", 0, "`seed` of the world's data")
	app.ScenariosFlag(cmd, &o.Scenarios)
	flags.DurationVar(&o.MaxTime, "max-time", defaults.Limits.Time, "time after which the run is graded as it stands")
	flags.StringVar(&o.RouterModel, "router-model", "", "`model` that routes questions to topics (default: the offline router)")
	flags.StringVar(&o.CaseModel, "case-model", "", "`model` behind the customer's gateway and case code (default $FDEGYM_MODEL)")
	flags.StringVar(&o.DiscloseCosts, "disclose-costs", defaults.DiscloseCosts, "what the brief says of the cost of contact: none, hint or prices")
	flags.StringVar(&o.Sandbox, "sandbox", defaults.Sandbox, "auto, bwrap, landlock, or none to run commands unconfined")
	return func(task string) gym.Options {
		if o.Task = task; o.CaseModel == "" {
			o.CaseModel = a.Settings.CaseModel
		}
		return o
	}
}

// taskOrRun makes a command take either a task or --run. It follows runFlags.
func taskOrRun(cmd *cobra.Command) (run *string) {
	var described []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { described = append(described, flag.Name) })
	run = cmd.Flags().String("run", "", "take up the open run with this `id`, in place of a new one")
	cmd.ValidArgsFunction = app.CompleteTasks
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if *run == "" && len(args) != 1 || *run != "" && len(args) > 0 {
			return errors.New("give one task, or --run with the id of an open run; `fdegym tasks` lists the tasks")
		}
		if at := slices.IndexFunc(described, cmd.Flags().Changed); at >= 0 && *run != "" {
			return fmt.Errorf("--%s describes a new run, so it cannot go with --run", described[at])
		}
		return nil
	}
	return run
}

func printLeftOpen(a *app.App, command, run string) {
	fmt.Fprintf(a.Err, "\nRun %s is open until its time limit, when it is graded as it stands.\n"+
		"`fdegym %s --run %[1]s` takes it up again, and `fdegym submit %[1]s` ends it now.\n", run, command)
}
