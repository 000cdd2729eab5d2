package benchmarks

import (
	"context"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/eventlog/sqlite"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
	"github.com/fdegym/fdegym/services/recorder"
)

const (
	// A simulated run with these habits has about 100 events.
	recordedRuns = 2000
	producers    = 256
)

var habits = resultstest.Habits{Skill: 0.6, Messages: 10, Turns: 39}

// BenchmarkRecording publishes simulated runs as services do, each event waiting for the one before
// it, and times them until all are durable in the log.
func BenchmarkRecording(b *testing.B) {
	builder, random := resultstest.New("recording"), rand.New(rand.NewPCG(1, 2))
	var runs [][]event.Event
	for range recordedRuns {
		builder.Events = nil
		builder.Run(resultstest.Spec("agent", "scenario/base", "L3")).Simulate(random, habits)
		for i := range builder.Events {
			builder.Events[i].Blobs = nil // neither bare side has any
		}
		runs = append(runs, builder.Events)
	}
	stores := []struct {
		name string
		open func(b *testing.B) (eventlog.Log, error)
		bare func(*testing.B, []event.Event) time.Duration
	}{
		{"clickhouse", func(b *testing.B) (eventlog.Log, error) { return clickhouse.Open(b.Context(), clickhousetest.URL(b)) }, publishBare},
		{"sqlite", func(b *testing.B) (eventlog.Log, error) {
			return sqlite.Open(b.Context(), filepath.Join(b.TempDir(), "log.db"))
		}, insertBare},
	}
	for _, store := range stores {
		b.Run(store.name, func(b *testing.B) {
			f, events := figures{}, slices.Concat(runs...)
			for b.Loop() {
				log, err := store.open(b)
				must(b, err)
				ours := record(b, log, runs)
				requireHeld(b, log, len(events))
				must(b, log.Close())
				bare := store.bare(b, events)
				f.add("events/s", float64(len(events))/ours.Seconds())
				f.add("bare-events/s", float64(len(events))/bare.Seconds())
				f.add("x-bare", bare.Seconds()/ours.Seconds())
			}
			f.reportMedians(b)
		})
	}
	// What acknowledgements, ids and subjects cost before anything is recorded.
	b.Run("unrecorded", func(b *testing.B) {
		f, events := figures{}, slices.Concat(runs...)
		for b.Loop() {
			ours := publish(b, bustest.Start(b, bus.Options{}), runs)
			f.add("events/s", float64(len(events))/ours.Seconds())
			f.add("x-bare", publishBare(b, events).Seconds()/ours.Seconds())
		}
		f.reportMedians(b)
	})
}

func record(b *testing.B, log eventlog.Log, runs [][]event.Event) time.Duration {
	ctx, conn := b.Context(), bustest.Start(b, bus.Options{})
	id, err := log.ID(ctx)
	must(b, err)
	backlog, err := conn.Backlog(ctx, id)
	must(b, err)
	defer bustest.Serve(b, func(ctx context.Context) error { return recorder.Run(ctx, conn, log) })()

	publishing := publish(b, conn, runs)
	began := time.Now()
	must(b, backlog.Await(ctx))
	return publishing + time.Since(began)
}

func publish(b *testing.B, conn *bus.Bus, runs [][]event.Event) time.Duration {
	ctx, began := b.Context(), time.Now()
	var publishing errgroup.Group
	publishing.SetLimit(producers)
	for _, run := range runs {
		publishing.Go(func() error {
			for _, e := range run {
				if _, err := conn.Publish(ctx, e); err != nil {
					return err
				}
			}
			return nil
		})
	}
	must(b, publishing.Wait())
	return time.Since(began)
}

func requireHeld(b *testing.B, log eventlog.Log, want int) {
	held := 0
	for _, err := range log.Events(b.Context(), eventlog.Filter{}) {
		must(b, err)
		held++
	}
	if held != want {
		b.Fatalf("the log holds %d events, not %d", held, want)
	}
}

// publishBare sends the events, encoded beforehand, to one subject of a stream on disk. They have no
// ids, nothing reads them, and it waits for acknowledgements only at the end.
func publishBare(b *testing.B, events []event.Event) time.Duration {
	natsServer, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: b.TempDir(), NoSigs: true})
	must(b, err)
	natsServer.Start()
	defer natsServer.Shutdown()
	if !natsServer.ReadyForConnections(time.Minute) {
		b.Fatal("NATS did not start")
	}
	conn, err := nats.Connect(natsServer.ClientURL())
	must(b, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	must(b, err)
	stream, err := js.CreateStream(b.Context(), jetstream.StreamConfig{Name: "bare"})
	must(b, err)
	bodies := make([][]byte, len(events))
	for i, e := range events {
		bodies[i], err = event.Marshal(e)
		must(b, err)
	}

	began := time.Now()
	for _, body := range bodies {
		_, err := js.PublishAsync("bare", body, jetstream.WithStallWait(time.Minute))
		must(b, err)
	}
	<-js.PublishAsyncComplete()
	took := time.Since(began)
	if info, err := stream.Info(b.Context()); err != nil || info.State.Msgs != uint64(len(events)) {
		b.Fatalf("the stream does not hold every event: %v", err)
	}
	return took
}

// insertBare puts the events' fields into the log's own table, with the log's durability, 10,000 to
// a transaction.
func insertBare(b *testing.B, events []event.Event) time.Duration {
	ctx, path := b.Context(), filepath.Join(b.TempDir(), "bare.db")
	log, err := sqlite.Open(ctx, path)
	must(b, err)
	must(b, log.Close())
	db, err := sql.Open("sqlite", "file:"+path+"?_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)")
	must(b, err)
	defer db.Close()
	statement := fmt.Sprintf("INSERT INTO log_events VALUES (?, ?, ?, ?, '', ?, ?, ?, 1, ?, ?, %s'', '', ?)", strings.Repeat("0, ", 7))

	began := time.Now()
	for batch := range slices.Chunk(events, 10_000) {
		tx, err := db.Begin()
		must(b, err)
		insert, err := tx.Prepare(statement)
		must(b, err)
		for _, e := range batch {
			_, err := insert.Exec(e.Run, e.Attempt, e.Producer, e.N, e.Experiment, e.Plan, string(e.Kind), e.At.UnixMicro(), e.Product, string(e.Data))
			must(b, err)
		}
		must(b, tx.Commit())
	}
	return time.Since(began)
}
