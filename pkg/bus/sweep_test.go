package bus_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/event"
)

func TestOnlyWorkThatIsFinishedAndRecordedIsDropped(t *testing.T) {
	ctx, b := t.Context(), bustest.Start(t, bus.Options{Linger: time.Millisecond, Heartbeat: time.Millisecond})
	numbers := 0
	publish := func(run, producer string, payload event.Payload) {
		numbers++
		e, err := event.New(event.Source{Plan: "p", Run: run, Attempt: 1, Producer: producer}, numbers, time.Now(), payload)
		if err == nil {
			_, err = b.Publish(ctx, e)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	holds := func(want int) bool {
		held, err := b.Read(ctx, bus.Everything, 0)
		return err == nil && len(held) == want
	}
	backlog, err := b.Backlog(ctx, "log")
	hash, blobErr := b.Blobs("p").Put(ctx, []byte("content"))
	if _, otherErr := b.Blobs("q").Put(ctx, []byte("content")); errors.Join(err, blobErr, otherErr) != nil {
		t.Fatal(err, blobErr, otherErr)
	}
	bustest.Serve(t, b.Sweep)
	publish("", "client.p", event.PlanSubmitted{})
	publish("p-1", event.Adapter, event.ToolCall{})
	publish("p-2", event.Adapter, event.ToolCall{})
	publish("p-1", "dispatcher.p", event.RunFinished{})
	bustest.Await(t, "the sweeper waits for a recorder", func() bool { return b.Counts().Retries > 1 })
	if !holds(4) {
		t.Fatal("an event that is not in the log was dropped")
	}

	bustest.Serve(t, func(ctx context.Context) error {
		return backlog.Consume(ctx, func(context.Context, []bus.Stored) error { return nil })
	})
	bustest.Await(t, "the finished run's trace is dropped", func() bool { return holds(3) })
	publish("", "dispatcher.p", event.PlanFinished{})
	bustest.Await(t, "all but the plan's end is dropped", func() bool {
		_, err := b.Blobs("p").Blob(ctx, hash)
		return holds(1) && errors.Is(err, bus.ErrNoBlob)
	})
	if _, err := b.Blobs("q").Blob(ctx, hash); err != nil {
		t.Errorf("another plan's blob: %v", err)
	}
}

func TestAFullStreamRefusesEventsAndDropsNone(t *testing.T) {
	b := bustest.Start(t, bus.Options{MaxBytes: 2000})
	ctx, cancel := context.WithCancel(t.Context())
	stored := make(chan int)
	go func() {
		for n := 1; ; n++ {
			if _, err := b.Publish(ctx, newEvent(t, n, "text")); err != nil {
				stored <- n - 1
				return
			}
		}
	}()
	bustest.Await(t, "a publish is refused", func() bool { return b.Counts().Retries > 0 })
	cancel()
	load, err := b.Load(t.Context())
	if count := <-stored; err != nil || count == 0 || load.Unrecorded != uint64(count) || !load.Crowded() {
		t.Errorf("%d stored: %+v, %v", count, load, err)
	}
}

func TestRoutingDecisionsAreDroppedWithTheirExperimentsLastPlan(t *testing.T) {
	ctx, b := t.Context(), bustest.Start(t, bus.Options{Linger: time.Millisecond})
	publish := func(plan, service string, payload event.Payload) {
		e, err := event.New(event.Source{Experiment: "e", Plan: plan, Producer: event.Instance(service, plan)}, 1, time.Now(), payload)
		if err == nil {
			_, err = b.Publish(ctx, e)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	decisions := map[string]bus.Decisions{}
	for _, experiment := range []string{"e", "other"} {
		d, err := b.Decisions(ctx, experiment)
		if decisions[experiment] = d; err != nil || d.Restore(ctx, "key", &event.Routing{Router: "first"}) != nil || d.Restore(ctx, "key", &event.Routing{Router: "second"}) != nil {
			t.Fatal("a decision was not restored: ", err)
		}
	}
	kept := func(experiment string) bool {
		decision, err := decisions[experiment].Get(ctx, "key")
		if err != nil {
			t.Fatal(err)
		}
		return decision != nil && decision.Router == "first"
	}
	backlog, err := b.Backlog(ctx, "log")
	if err != nil {
		t.Fatal(err)
	}
	bustest.Serve(t, func(ctx context.Context) error {
		return backlog.Consume(ctx, func(context.Context, []bus.Stored) error { return nil })
	})
	bustest.Serve(t, b.Sweep)
	for _, plan := range []string{"p", "q", "r"} {
		publish(plan, event.Client, event.PlanSubmitted{})
	}
	// Plans are swept one after another, so when the second is gone the first is done with.
	publish("p", event.Dispatcher, event.PlanFinished{})
	publish("q", event.Dispatcher, event.PlanFinished{})
	bustest.Await(t, "two plans are dropped", func() bool {
		held, err := b.Read(ctx, bus.Requests("*"), 0)
		return err == nil && len(held) == 1
	})
	if !kept("e") {
		t.Fatal("a decision was dropped while a plan needs it")
	}
	publish("r", event.Dispatcher, event.PlanFinished{})
	bustest.Await(t, "the decision is dropped", func() bool { return !kept("e") })
	if !kept("other") {
		t.Error("another experiment's decision was dropped")
	}
}
