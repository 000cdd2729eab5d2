package runcmd

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/event"
)

// requestFlags gives a command the flags that describe an experiment. The function that it returns
// puts them together once they are parsed: flags win over the plan file.
func requestFlags(cmd *cobra.Command) func(tasks []string) (planner.Request, error) {
	var (
		r              = planner.Defaults()
		agents, models []string
		settings       event.Agent
		temperature    float64
		planFile       string
	)
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&agents, "agent", "a", nil, "`agent` to run; repeatable")
	flags.StringArrayVarP(&models, "model", "m", nil, "model, as `provider/name`; repeatable")
	flags.StringSliceVarP(&r.Levels, "level", "l", r.Levels, "`levels` of brief, from L0 (says most) to L3 (the sponsor's request)")
	flags.IntVarP(&r.Repeats, "repeats", "k", r.Repeats, "runs of each agent on each task (alias --epochs)")
	flags.IntVarP(&r.Parallel, "parallel", "n", r.Parallel, "runs at once")
	flags.StringVar(&r.Name, "name", "", "the experiment's `name` (default: the date and a random id)")
	flags.IntVar(&r.Limit, "limit", 0, "take only the first `N` tasks")
	flags.Int64SliceVar(&r.WorldSeeds, "world-seed", r.WorldSeeds, "`seeds` of the worlds' data; every agent meets each")
	flags.StringVar(&planFile, "plan", "", "YAML `file` with these settings and labelled agents")
	app.ScenariosFlag(cmd, &r.Scenarios)
	flags.IntVar(&r.Limits.Turns, "max-turns", r.Limits.Turns, "turns of one run; 0 for no limit")
	flags.DurationVar(&r.Limits.Time, "max-time", r.Limits.Time, "agent time of one run; 0 for no limit")
	flags.Float64Var(&r.Limits.USD, "max-usd", r.Limits.USD, "model spend of one run, in `USD`; 0 for no limit")
	flags.Float64Var(&r.BudgetUSD, "budget", 0, "spend of the whole experiment, in `USD`")
	flags.StringVar(&settings.Reasoning, "reasoning", "", "the models' `effort`: off, minimal, low, medium, high, xhigh, max, or a number of tokens")
	flags.Float64Var(&temperature, "temperature", 0, "the models' sampling temperature (default: their own)")
	flags.StringArrayVar(&settings.Mounts, "mount", nil, "`folder` that a command: agent may read; repeatable")
	flags.StringArrayVar(&settings.Environment, "env", nil, "`NAME=value` for a command: agent; it is logged, so no secrets; repeatable")
	flags.StringVar(&r.RouterModel, "router-model", "", "`model` that routes questions to topics (default: the offline router)")
	flags.StringVar(&r.CaseModel, "case-model", "", "`model` behind the customer's gateway and case code (default $FDEGYM_MODEL)")
	flags.StringVar(&r.DiscloseCosts, "disclose-costs", r.DiscloseCosts, "what the brief says of the cost of contact: none, hint or prices")
	flags.StringVar(&r.Sandbox, "sandbox", r.Sandbox, "auto, bwrap, landlock, or none to run agents unconfined")
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "epochs" {
			return "repeats"
		}
		return pflag.NormalizedName(name)
	})

	return func(tasks []string) (planner.Request, error) {
		if planFile != "" {
			restore := keepChanged(flags)
			if err := planner.ReadFile(planFile, &r); err != nil {
				return r, err
			}
			if err := restore(); err != nil {
				return r, err
			}
		}
		if flags.Changed("temperature") {
			settings.Sampling.Temperature = &temperature
		}
		if len(tasks) > 0 {
			r.Tasks = tasks
		}
		more, err := planner.Cross(agents, models, settings)
		r.Agents = append(r.Agents, more...)
		return r, err
	}
}

// keepChanged returns a function that gives the flags that were set their present values again.
func keepChanged(flags *pflag.FlagSet) (restore func() error) {
	var steps []func() error
	flags.Visit(func(flag *pflag.Flag) {
		switch value := flag.Value.(type) {
		case pflag.SliceValue:
			items := value.GetSlice()
			steps = append(steps, func() error { return value.Replace(items) })
		default:
			text := value.String()
			steps = append(steps, func() error { return value.Set(text) })
		}
	})
	return func() error {
		for _, step := range steps {
			if err := step(); err != nil {
				return err
			}
		}
		return nil
	}
}
