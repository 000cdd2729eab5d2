// Package logtest is the one suite that every store of the event log must pass.
package logtest

import (
	"iter"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/fdegym/fdegym/pkg/eventlog"
)

// Opener opens one and the same log, anew on each call. The first call creates it.
type Opener func() (eventlog.Log, error)

// Run tests a store. Each call of fresh names a log that does not exist yet.
func Run(t *testing.T, fresh func(t *testing.T) Opener) {
	for name, test := range map[string]func(*testing.T, Opener){
		"events come back whole":       eventsComeBackWhole,
		"the first of an id stays":     firstOfAnIDStays,
		"order and repeats are unseen": orderAndRepeatsAreUnseen,
		"filters":                      filters,
		"totals":                       totals,
		"experiments":                  experiments,
		"watching":                     watching,
		"blobs":                        blobs,
		"a loop may use the log":       loopMayUseTheLog,
		"cancellation":                 cancellation,
		"many open one new log":        manyOpenOneNewLog,
		"views":                        views,
		"queries":                      queries,
	} {
		t.Run(name, func(t *testing.T) { test(t, fresh(t)) })
	}
	t.Run("each log has its own id", func(t *testing.T) {
		one, other := must(fresh(t).open(t).ID(t.Context()))(t), must(fresh(t).open(t).ID(t.Context()))(t)
		if one == other || one == "" {
			t.Errorf("two logs have the ids %q and %q", one, other)
		}
	})
}

func (o Opener) open(t *testing.T) eventlog.Log {
	t.Helper()
	log := must(o())(t)
	t.Cleanup(func() { check(t, log.Close()) })
	return log
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func all[T any](t *testing.T, sequence iter.Seq2[T, error]) []T {
	t.Helper()
	var values []T
	for value, err := range sequence {
		check(t, err)
		values = append(values, value)
	}
	return values
}

func same[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if reflect.DeepEqual(want, got) { // far quicker than cmp on large data
		return
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}
