package trace

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/results"
)

// ChooseGrades says which grades Fold applies, in the words of results.Selection.
func (x *Export) ChooseGrades(ctx context.Context, choice string) (err error) {
	if x.grades = strings.ToLower(choice); x.Regraded() && x.grades != results.GradesLatest {
		// Only all the runs together say which scenario a hash belongs to.
		x.byHash, err = results.Load(ctx, x.Log, results.Selection{Experiments: x.Experiments, Runs: x.Runs, Grades: choice})
	}
	return err
}

// Regraded reports whether grades other than the original ones were chosen.
func (x *Export) Regraded() bool { return x.grades != "" && x.grades != results.GradesOriginal }

// Fold is Trace.Fold under the chosen grades.
func (x *Export) Fold(ctx context.Context, t Trace) (*results.Run, error) {
	if x.byHash == nil {
		return t.foldUnder(ctx, x.grades)
	}
	if i, found := slices.BinarySearchFunc(x.byHash.Runs, t.Run, func(r *results.Run, id string) int { return cmp.Compare(r.ID, id) }); found {
		return x.byHash.Runs[i], nil
	}
	// The run began after the choice was made, so its grade may be another's.
	run, err := t.Fold(ctx)
	if run != nil {
		run.Status, run.Grade = results.Pending, nil
	}
	return run, err
}
