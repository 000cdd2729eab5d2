package scorecmd

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

// WeightFlags gives a command --preset, --weights and --set. The function that it returns applies
// them in that order, once the flags are parsed; its errors are bad input.
func WeightFlags(cmd *cobra.Command) func() (score.Weights, error) {
	preset := cmd.Flags().String("preset", "official", "start from the weights of this `name`: "+strings.Join(score.Presets(), ", "))
	file := cmd.Flags().String("weights", "", "read weights from a YAML or JSON `file`")
	assignments := cmd.Flags().StringArray("set", nil, "set one weight, as `key=value` (repeatable)")
	app.Complete(cmd, "preset", score.Presets())
	return func() (score.Weights, error) {
		weights, err := score.Preset(*preset)
		if err == nil && cmd.Flags().Changed("weights") {
			err = weights.ApplyFile(*file)
		}
		if err != nil {
			return weights, app.BadInput(err)
		}
		for _, assignment := range *assignments {
			if err := weights.Assign(assignment); err != nil {
				return weights, app.BadInput(fmt.Errorf("--set: %w", err))
			}
		}
		return weights, nil
	}
}

func gradesFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("grades", results.GradesOriginal, "`which` grades count: original, latest or a scenario hash")
}

// studyFlags are those of every command that studies many runs.
type studyFlags struct {
	weights               func() (score.Weights, error)
	grades                *string
	options               analysis.Options
	agents, levels, tasks []string
}

func addStudyFlags(cmd *cobra.Command) *studyFlags {
	f := &studyFlags{weights: WeightFlags(cmd), grades: gradesFlag(cmd), options: analysis.Defaults()}
	flags, o := cmd.Flags(), &f.options
	flags.StringArrayVarP(&f.agents, "agent", "a", nil, "keep the agent with this `label` (repeatable)")
	flags.StringArrayVarP(&f.levels, "level", "l", nil, "keep these `levels`, such as L0,L3")
	flags.StringArrayVar(&f.tasks, "task", nil, "keep this scenario, scenario/variant or `glob` (repeatable)")
	flags.StringArrayVar(&o.Where, "where", nil, "keep the runs that meet a `condition`, such as sector=freight or label.checked!=no (repeatable)")
	flags.BoolVar(&o.Common, "common", false, "keep only the tasks that all agents of a level completed")
	flags.BoolVar(&o.Pool, "pool", false, "join the configurations that share a label")
	flags.BoolVar(&o.PoolPeople, "pool-people", false, "join all people's first runs as one agent, the human baseline")
	flags.StringVar(&o.Unit, "interval", o.Unit, "the `unit` that intervals resample: tasks or scenarios")
	flags.Uint64Var(&o.Seed, "seed", o.Seed, "seed of the bootstrap")
	flags.IntVar(&o.Resamples, "resamples", o.Resamples, "size of the bootstrap")
	app.Complete(cmd, "interval", []string{analysis.Tasks, analysis.Scenarios})
	return f
}

// with studies the experiments, or all of them, while the log is open.
func (f *studyFlags) with(ctx context.Context, a *app.App, experiments []string, use func(*analysis.Study, eventlog.Reader) error) error {
	options := f.options
	var err error
	if options.Weights, err = f.weights(); err != nil {
		return err
	}
	for i, values := range [][]string{f.agents, f.levels, f.tasks} {
		if len(values) > 0 {
			options.Where = append(options.Where, []string{"agent=", "level=", "task="}[i]+strings.Join(values, ","))
		}
	}
	holding, release := context.WithCancel(ctx)
	defer release()
	go holdMemoryDown(holding)
	log, err := a.OpenLog(ctx)
	if err != nil {
		return err
	}
	defer log.Close()
	if err := app.RequireHeld(ctx, log, eventlog.Filter{Experiments: experiments}); err != nil {
		return err
	}
	study, err := loadStudy(ctx, log, results.Selection{Experiments: experiments, Grades: *f.grades}, options)
	if err != nil {
		return err
	}
	return use(study, log)
}

func load(ctx context.Context, log eventlog.Reader, selection results.Selection) (*results.Set, error) {
	set, err := results.Load(ctx, log, selection)
	if errors.Is(err, results.ErrGrades) {
		err = app.BadInput(err)
	}
	return set, err
}

func loadStudy(ctx context.Context, log eventlog.Reader, selection results.Selection, options analysis.Options) (*analysis.Study, error) {
	set, err := load(ctx, log, selection)
	if err != nil {
		return nil, err
	}
	if len(set.Runs) == 0 {
		return nil, errors.New("the log holds no runs; make some with fdegym run or fdegym demo, or name another log with --data")
	}
	study, err := analysis.New(set, options)
	return study, app.BadInput(err)
}
