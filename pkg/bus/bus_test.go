package bus_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/event"
)

var source = event.Source{Experiment: "e", Plan: "p", Run: "p-1", Attempt: 1, Producer: event.Stakeholder}

func newEvent(t *testing.T, n int, text string) event.Event {
	t.Helper()
	e, err := event.New(source, n, time.Now(), event.Message{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestOneOfRacingPublishersWins(t *testing.T) {
	b := bustest.Start(t, bus.Options{})
	var wins atomic.Int32
	var racers sync.WaitGroup
	for i := range 8 {
		e := newEvent(t, 1, strings.Repeat("x", i))
		racers.Go(func() {
			if _, err := b.PublishAfter(t.Context(), e, 0); err == nil {
				wins.Add(1)
			} else if !errors.Is(err, bus.ErrConflict) {
				t.Error(err)
			}
		})
	}
	racers.Wait()
	if stored, err := b.Read(t.Context(), bus.Trace(source), 0); wins.Load() != 1 || len(stored) != 1 || err != nil {
		t.Fatalf("%d wins, %d stored, %v", wins.Load(), len(stored), err)
	}
}

func TestARepeatOfAPublishThatLandedIsNoConflict(t *testing.T) {
	b := bustest.Start(t, bus.Options{})
	e := newEvent(t, 1, "once")
	first, err := b.PublishAfter(t.Context(), e, 0)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := b.PublishAfter(t.Context(), newEvent(t, 2, "later"), first.Sequence); err != nil {
		t.Fatal(err)
	}
	if again, err := b.PublishAfter(t.Context(), e, 0); err != nil || again.Sequence != first.Sequence {
		t.Fatalf("stored at %d, then at %d: %v", first.Sequence, again.Sequence, err)
	}
}

func TestAnEventOverThePayloadLimitSurvives(t *testing.T) {
	b := bustest.Start(t, bus.Options{})
	text := strings.Repeat("é\x00", 1<<20)
	if _, err := b.Publish(t.Context(), newEvent(t, 1, text)); err != nil {
		t.Fatal(err)
	}
	payload, err := b.Payload(t.Context(), bustest.Until(t, b, bus.Everything, event.KindMessage)[0])
	if err != nil || payload.(*event.Message).Text != text {
		t.Fatalf("the text did not come back whole: %v", err)
	}
}

func TestAMissingBlobIsAnError(t *testing.T) {
	b := bustest.Start(t, bus.Options{Heartbeat: time.Millisecond})
	hash, err := b.Blobs("p").Put(t.Context(), []byte("content"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := b.Blobs("another").Blob(t.Context(), hash); !errors.Is(err, bus.ErrNoBlob) {
		t.Fatalf("got %v", err)
	}
}

func serveJobs(t *testing.T, b *bus.Bus, slots int, do func(context.Context, *bus.Work) error) {
	bustest.Serve(t, func(ctx context.Context) error {
		return b.Work(ctx, bus.Worker{
			Service: event.Adapter, Slots: slots, Do: do,
			Claim: func(worker string) event.Payload { return event.AttemptStarted{Worker: worker} },
			Failure: func(cause error, usd float64) event.Payload {
				return event.AttemptFailed{Error: cause.Error(), SpentUSD: usd}
			},
		})
	})
}

func offer(t *testing.T, b *bus.Bus, attempt int) {
	t.Helper()
	job := bus.Job{Source: source.As(event.Adapter)}
	job.Source.Attempt = attempt
	if err := b.Offer(t.Context(), job); err != nil {
		t.Fatal(err)
	}
}

func TestAWorkerTakesOnlyWhatItHasRoomFor(t *testing.T) {
	b := bustest.Start(t, bus.Options{})
	for attempt := range 3 {
		offer(t, b, attempt+1)
	}
	taken := make(chan int)
	hold := func(ctx context.Context, work *bus.Work) error {
		taken <- work.Source.Attempt
		<-ctx.Done()
		return nil
	}
	serveJobs(t, b, 2, hold)
	sum := <-taken + <-taken
	serveJobs(t, b, 2, hold)
	if last := <-taken; sum != 3 || last != 3 {
		t.Fatalf("the second worker got attempt %d", last)
	}
}

func TestAFenceEndsTheWorkAndItsSpendIsReported(t *testing.T) {
	b := bustest.Start(t, bus.Options{Heartbeat: 20 * time.Millisecond})
	beats, err := b.Beats(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	serveJobs(t, b, 1, func(ctx context.Context, work *bus.Work) error {
		work.Spend(0.25)
		<-ctx.Done()
		return ctx.Err()
	})
	offer(t, b, 1)
	bustest.Serve(t, func(ctx context.Context) error {
		for {
			select {
			case beat := <-beats:
				if beat.SpentUSD == 0.25 {
					beat.Fence()
				}
			case <-ctx.Done():
				return nil
			}
		}
	})
	events := bustest.Until(t, b, bus.Status("p"), event.KindAttemptFailed)
	payload, _ := events[1].Decode()
	if got := *payload.(*event.AttemptFailed); got != (event.AttemptFailed{Error: bus.ErrFenced.Error(), SpentUSD: 0.25}) {
		t.Fatalf("got %+v", got)
	}
}

func TestADeploymentKeepsToOneLog(t *testing.T) {
	b := bustest.Start(t, bus.Options{})
	if _, err := b.Backlog(t.Context(), "first"); err != nil {
		t.Fatal(err)
	}
	if _, err := b.Backlog(t.Context(), "second"); err == nil || !strings.Contains(err.Error(), "records to log first") {
		t.Fatalf("got %v", err)
	}
}
