package logtest

import (
	"cmp"
	"slices"
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

func watching(t *testing.T, opener Opener) {
	log, other := opener.open(t), opener.open(t)
	check(t, log.Append(t.Context(), []event.Event{notice("old", 1), notice("quiet", 1)}))
	watcher := must(log.Watch(t.Context()))(t)
	same(t, "at first", nil, must(watcher.Changed(t.Context()))(t))

	elsewhere := notice("new", 1)
	elsewhere.Experiment = "other"
	check(t, other.Append(t.Context(), []event.Event{notice("old", 2), elsewhere, made("", 0, event.Client, 1, event.KindPlanSubmitted, `{}`)}))
	changed := must(watcher.Changed(t.Context()))(t)
	slices.SortFunc(changed, func(a, b eventlog.Place) int { return cmp.Compare(a.Run, b.Run) })
	same(t, "after an append", []eventlog.Place{{Experiment: "exp"}, {Experiment: "other", Run: "new"}, {Experiment: "exp", Run: "old"}}, changed)
	same(t, "after that", nil, must(watcher.Changed(t.Context()))(t))
}
