package dispatcher

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/event"
)

func TestReplicasThatComeAndGoDecideEachThingOnce(t *testing.T) {
	const runs = 40
	b := bustest.Start(t, bus.Options{})
	serve := func() func() { return bustest.Serve(t, func(ctx context.Context) error { return Run(ctx, b) }) }
	work := func(service string, claim, last event.Payload) {
		bustest.Serve(t, func(ctx context.Context) error {
			return b.Work(ctx, bus.Worker{
				Service: service, Slots: 3, Claim: func(string) event.Payload { return claim },
				Failure: func(error, float64) event.Payload { return event.AttemptFailed{Remedy: event.RemedyRetry} },
				Do: func(ctx context.Context, w *bus.Work) error {
					if service == event.Adapter && w.Source.Attempt == 1 && w.Run.Repeat%2 == 0 {
						return errors.New("outage")
					}
					return w.EmitLast(ctx, time.Now(), func(event.Tally) event.Payload { return last })
				},
			})
		})
	}
	stopFirst, stopSecond := serve(), serve()
	work(event.Adapter, event.AttemptStarted{}, event.Delivered{})
	work(event.Grader, event.GradingStarted{}, event.Graded{})
	e, err := event.New(client, 1, time.Now(), submission(runs, 4))
	if err == nil {
		_, err = b.Publish(t.Context(), e)
	}
	if err != nil {
		t.Fatal(err)
	}

	bustest.Until(t, b, bus.Everything, event.KindRunFinished)
	stopFirst()
	stopSecond()
	serve()
	serve()

	counts, seen := map[event.Kind]int{}, map[string]bool{}
	for _, e := range bustest.Until(t, b, bus.Everything, event.KindPlanFinished) {
		if counts[e.Kind]++; seen[e.ID()] {
			t.Errorf("%s is stored twice", e.ID())
		}
		seen[e.ID()] = true
	}
	for kind, want := range map[event.Kind]int{
		event.KindRunPlanned: runs, event.KindAttemptStarted: runs * 3 / 2, event.KindAttemptSealed: runs,
		event.KindGraded: runs, event.KindRunFinished: runs,
	} {
		if counts[kind] != want {
			t.Errorf("%d %s, want %d", counts[kind], kind, want)
		}
	}
}

func TestNoLeaseRunsDownWhileTheFeedIsStalled(t *testing.T) {
	b := bustest.Start(t, bus.Options{Heartbeat: time.Minute})
	e, err := event.New(client, 1, time.Now(), submission(1, 1))
	if err != nil {
		t.Fatal(err)
	}
	unread, err := b.Publish(t.Context(), e)
	if err != nil {
		t.Fatal(err)
	}
	silent := &work{claimed: true}
	d := &dispatcher{bus: b, caughtUp: true, plans: map[string]*plan{"p": {active: []*run{{work: silent}}}}}
	for _, want := range []int{1, 3} {
		for range 3 {
			d.tick(t.Context())
		}
		if silent.silence != want {
			t.Errorf("%d ticks counted with %d events read, want %d", silent.silence, d.read, want)
		}
		silent.silence, d.read = 0, unread.Sequence
	}
}
