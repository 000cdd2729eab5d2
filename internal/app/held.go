package app

import (
	"cmp"
	"context"
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// RequireHeld refuses the first experiment or run that was named, and that the log lacks.
func RequireHeld(ctx context.Context, log eventlog.Reader, named eventlog.Filter) error {
	if len(named.Experiments)+len(named.Runs) == 0 {
		return nil
	}
	experiments, err := log.Experiments(ctx)
	if err != nil {
		return err
	}
	var names, runs []string
	for _, experiment := range experiments {
		names = append(names, experiment.Name)
	}
	if len(named.Runs) == 0 && Among("experiment", named.Experiments, names) == nil {
		return nil
	}
	// Runs that were imported without their plan name an experiment too.
	for e, err := range log.Events(ctx, eventlog.Filter{Experiments: named.Experiments, Kinds: []event.Kind{event.KindRunPlanned}}) {
		if err != nil {
			return err
		}
		if runs = append(runs, e.Run); !slices.Contains(names, e.Experiment) {
			names = append(names, e.Experiment)
		}
	}
	return cmp.Or(Among("experiment", named.Experiments, names), Among("run", named.Runs, runs))
}

// Among refuses the first name that is none of the choices.
func Among(what string, names, choices []string) error {
	for _, name := range names {
		if !slices.Contains(choices, name) {
			return BadInput(userinput.Unknown(what, name, choices))
		}
	}
	return nil
}
