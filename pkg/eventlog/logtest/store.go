package logtest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

var start = time.Date(2026, 3, 1, 12, 0, 0, 123456000, time.UTC)

func made(run string, attempt int, producer string, n int, kind event.Kind, data string) event.Event {
	return event.Event{
		V: event.SchemaVersion, N: n, Kind: kind, At: start, Product: "test", Data: []byte(data),
		Source: event.Source{Experiment: "exp", Plan: "p", Run: run, Attempt: attempt, Producer: producer},
	}
}

func notice(run string, n int) event.Event {
	return made(run, 1, event.Adapter, n, event.KindNotice, `{"text":"x"}`)
}

func ids(events []event.Event) []string {
	var ids []string
	for _, e := range events {
		ids = append(ids, e.ID())
	}
	return ids
}

func eventsComeBackWhole(t *testing.T, opener Opener) {
	onPlan := func(plan string) event.Event {
		e := made("", 0, event.Client, 1, event.KindPlanCancelled, `{}`)
		e.Plan = plan
		return e
	}
	spilled := made("r", 1, event.Adapter, 4, event.KindToolCall, `{}`)
	spilled.Blobs, spilled.Spilled = []string{"aa", "bb"}, map[string]string{"output": "bb"}
	future := made("r", 1, event.Adapter, 5, "kind_of_the_future", `{"b": 1e2,  "a":[ ]}`)
	future.V = 7
	want := []event.Event{
		onPlan("p1"), onPlan("p2"),
		made("r", 1, event.Adapter, 1, event.KindToolCall, "{\"output\":\"\xff\xfe\x00 \xf0\x9f\"}"),
		made("r", 1, event.Adapter, 2, event.KindModelCall, `{"text":"\ud83d <b> ' ? {x:String} \\"}`),
		made("r", 1, event.Adapter, 3, event.KindNotice, `{"text":"`+string(bytes.Repeat([]byte("long "), 400_000))+`"}`),
		spilled, future,
		made("r'; -- é", 1, event.Adapter, 1, event.KindNotice, `not JSON`),
	}
	log := must(opener())(t)
	check(t, log.Append(t.Context(), nil))
	check(t, log.Append(t.Context(), want))
	check(t, log.Close())
	same(t, "events after reopening", want, all(t, opener.open(t).Events(t.Context(), eventlog.Filter{})))
	same(t, "altered events", nil, must(opener.open(t).Altered(t.Context(), eventlog.Filter{}))(t))
}

func firstOfAnIDStays(t *testing.T, opener Opener) {
	log, first := opener.open(t), notice("r", 1)
	otherData, otherKind := first, first
	otherData.Data, otherKind.Kind = []byte(`{"text":"y"}`), event.KindToolCall
	check(t, log.Append(t.Context(), []event.Event{first, otherData, otherKind}))
	check(t, log.Append(t.Context(), []event.Event{otherData}))
	check(t, log.Append(t.Context(), []event.Event{otherKind, notice("r", 2)}))
	same(t, "events", []event.Event{first, notice("r", 2)}, all(t, log.Events(t.Context(), eventlog.Filter{})))
}

func orderAndRepeatsAreUnseen(t *testing.T, opener Opener) {
	var want []event.Event
	kinds := []event.Kind{event.KindMessage, event.KindToolCall, event.KindModelCall}
	for _, run := range []string{"a-1", "a-10", "a-2", "b", "é"} {
		for _, attempt := range []int{0, 2, 10} {
			for _, producer := range []string{event.Adapter, "grader.a-1", event.Stakeholder} {
				for n := 1; n <= 12; n++ {
					want = append(want, made(run, attempt, producer, n, kinds[n%len(kinds)], `{}`))
				}
			}
		}
	}
	log := opener.open(t)
	var writers errgroup.Group
	for seed := range uint64(4) {
		writers.Go(func() error {
			random, shuffled := rand.New(rand.NewPCG(seed, 1)), slices.Clone(want)
			random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
			var err error
			for batch := range slices.Chunk(shuffled, 100+random.IntN(100)) {
				err = cmp.Or(err, log.Append(t.Context(), batch))
			}
			return err
		})
	}
	check(t, writers.Wait())
	same(t, "events", want, all(t, log.Events(t.Context(), eventlog.Filter{})))
	sums := all(t, log.Totals(t.Context(), eventlog.Filter{}))
	same(t, "number of totals", len(want)/12, len(sums))
	for i, total := range sums {
		e := want[12*i]
		same(t, "total", eventlog.Total{Run: e.Run, Attempt: e.Attempt, Producer: e.Producer, Events: 12, Last: 12}, total)
	}
}

func filters(t *testing.T, opener Opener) {
	const odd = `it's \ ? {a:b}`
	events := []event.Event{
		made("a", 1, "p", 1, event.KindMessage, `{"text":"Dock DOORS"}`), made("a", 1, "p", 2, event.KindToolCall, `{"output":"100% of '?'"}`),
		made("b", 1, "p", 1, event.KindMessage, `{}`), made(odd, 1, "p", 1, event.KindWait, `{}`),
	}
	events[2].Experiment, events[3].Experiment = "other", odd
	events[2].Spilled = map[string]string{"text": "aa"}
	log := opener.open(t)
	check(t, log.Append(t.Context(), events))
	manyRuns := []string{"b"}
	for i := range 50_000 {
		manyRuns = append(manyRuns, fmt.Sprint("absent-run-", i))
	}
	for name, c := range map[string]struct {
		filter eventlog.Filter
		want   []int
	}{
		"one experiment":  {eventlog.Filter{Experiments: []string{odd}}, []int{3}},
		"two experiments": {eventlog.Filter{Experiments: []string{"exp", "other"}}, []int{0, 1, 2}},
		"runs":            {eventlog.Filter{Runs: []string{odd, "a"}}, []int{0, 1, 3}},
		"many runs":       {eventlog.Filter{Runs: manyRuns}, []int{2}},
		"light kinds":     {eventlog.Filter{Kinds: []event.Kind{event.KindMessage, event.KindWait}}, []int{0, 2, 3}},
		"mixed kinds":     {eventlog.Filter{Kinds: []event.Kind{event.KindToolCall, event.KindWait}}, []int{1, 3}},
		"text":            {eventlog.Filter{Containing: "dOCK doors"}, []int{0, 2}},
		"odd text":        {eventlog.Filter{Containing: "% of '?"}, []int{1, 2}},
		"nothing":         {eventlog.Filter{Experiments: []string{"absent"}}, nil},
		"all at once": {
			eventlog.Filter{Experiments: []string{"exp"}, Runs: []string{"a", "b"}, Kinds: []event.Kind{event.KindMessage}}, []int{0},
		},
	} {
		var want []string
		for _, i := range c.want {
			want = append(want, events[i].ID())
		}
		same(t, name, want, ids(all(t, log.Events(t.Context(), c.filter))))
		counted := 0
		for _, total := range all(t, log.Totals(t.Context(), c.filter)) {
			counted += total.Events
		}
		same(t, name+", in totals", len(want), counted)
	}
}

func totals(t *testing.T, opener Opener) {
	call := func(n int, data string) event.Event { return made("r", 1, event.Adapter, n, event.KindModelCall, data) }
	log := opener.open(t)
	check(t, log.Append(t.Context(), []event.Event{
		call(1, `{"purpose":"agent","prompt_tokens":100,"completion_tokens":20,"reasoning_tokens":5,"usd":0.1}`),
		call(2, `{"purpose":"agent","prompt_tokens":200,"completion_tokens":30,"usd":0.2}`),
		call(3, `{"purpose":"agent","prompt_tokens":1}`),
		call(4, `{"purpose":"gateway","prompt_tokens":999,"usd":9}`),
		call(5, `broken`), notice("r", 9), notice("s", 1),
	}))
	same(t, "totals", []eventlog.Total{
		{
			Run: "r", Attempt: 1, Producer: event.Adapter, Events: 6, Last: 9, ModelCalls: 3, Unpriced: 1,
			NanoUSD: 300_000_000, PromptTokens: 301, CompletionTokens: 50, ReasoningTokens: 5,
		},
		{Run: "s", Attempt: 1, Producer: event.Adapter, Events: 1, Last: 1},
	}, all(t, log.Totals(t.Context(), eventlog.Filter{})))
}

func experiments(t *testing.T, opener Opener) {
	log := opener.open(t)
	same(t, "experiments of an empty log", nil, must(log.Experiments(t.Context()))(t))
	for i, name := range []string{"zebra", "ant", "zebra"} {
		e := made("", 0, event.Client, 1, event.KindPlanSubmitted, `{}`)
		e.Experiment, e.Plan, e.At = name, fmt.Sprint(i), start.Add(time.Duration(i)*time.Hour)
		check(t, log.Append(t.Context(), []event.Event{e, notice(name, 1)}))
	}
	same(t, "experiments", []eventlog.Experiment{{Name: "zebra", Started: start}, {Name: "ant", Started: start.Add(time.Hour)}},
		must(log.Experiments(t.Context()))(t))
}

func blobs(t *testing.T, opener Opener) {
	noise := make([]byte, 5<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	log := opener.open(t)
	for _, content := range [][]byte{{}, []byte("\xff\xfe\x00"), noise} {
		hash := event.Hash(content)
		same(t, "has, before", false, must(log.HasBlob(t.Context(), hash))(t))
		if _, err := log.Blob(t.Context(), hash); !errors.Is(err, eventlog.ErrNoBlob) {
			t.Errorf("an absent blob gave %v", err)
		}
		check(t, log.PutBlob(t.Context(), content))
		check(t, log.PutBlob(t.Context(), content))
		same(t, "has, after", true, must(log.HasBlob(t.Context(), hash))(t))
		same(t, "hash of what came back", hash, event.Hash(must(log.Blob(t.Context(), hash))(t)))
	}
	same(t, "has an odd name", false, must(log.HasBlob(t.Context(), `' OR 1 OR '\`))(t))
	if err := log.PutBlob(t.Context(), make([]byte, eventlog.MaxBlobBytes+1)); !errors.Is(err, eventlog.ErrBlobTooLarge) {
		t.Errorf("a blob past the limit gave %v", err)
	}
}

// long fills a log with more events than a driver holds at once.
func long(t *testing.T, opener Opener) eventlog.Log {
	var events []event.Event
	for n := range 3000 {
		events = append(events, notice("r", n+1))
	}
	log := opener.open(t)
	check(t, log.Append(t.Context(), events))
	return log
}

func loopMayUseTheLog(t *testing.T, opener Opener) {
	log := long(t, opener)
	// More rounds than a pool has connections, so that one left open by a break would show.
	for round := range 70 {
		for _, err := range log.Events(t.Context(), eventlog.Filter{}) {
			check(t, err)
			if round < 2 {
				check(t, log.Append(t.Context(), []event.Event{notice("s", round+1)}))
				same(t, "events read within", round+1, len(all(t, log.Events(t.Context(), eventlog.Filter{Runs: []string{"s"}}))))
			}
			break
		}
	}
}

func cancellation(t *testing.T, opener Opener) {
	log := long(t, opener)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	seen, failure := 0, error(nil)
	for _, failure = range log.Events(ctx, eventlog.Filter{}) {
		seen++
		cancel()
	}
	if !errors.Is(failure, context.Canceled) && (failure != nil || seen != 3000) {
		t.Errorf("a cancelled read ended after %d events with %v", seen, failure)
	}
	if err := log.Append(ctx, []event.Event{notice("s", 1)}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled append gave %v", err)
	}
}

func manyOpenOneNewLog(t *testing.T, opener Opener) {
	identities := make([]string, 6)
	var openers errgroup.Group
	for i := range identities {
		openers.Go(func() error {
			log, err := opener()
			if err != nil {
				return err
			}
			identities[i], err = log.ID(t.Context())
			return errors.Join(err, log.Append(t.Context(), []event.Event{notice("r", i+1)}), log.Close())
		})
	}
	check(t, openers.Wait())
	log := opener.open(t)
	same(t, "ids", []string{must(log.ID(t.Context()))(t)}, slices.Compact(identities))
	same(t, "events", len(identities), len(all(t, log.Events(t.Context(), eventlog.Filter{}))))
}
