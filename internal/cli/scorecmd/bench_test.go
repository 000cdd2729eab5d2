package scorecmd_test

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"

	client "github.com/ClickHouse/clickhouse-go/v2"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

const largeRuns = 100_000

var benchURL = flag.String("log", "", "`URL` of a ClickHouse database in which to keep the large log between runs")

// The bare sum adds the one field that any score needs, and drops duplicates as every read must. The
// pruned one reads only contacts. The stored one parses nothing, and so can give no score.
const (
	bareSum   = "SELECT run, sum(JSONExtractFloat(data, 'charge')) FROM log_events FINAL GROUP BY run"
	prunedSum = "SELECT run, sum(JSONExtractFloat(data, 'charge')) FROM log_events FINAL WHERE bulky = 0 AND kind IN ('message', 'trial', 'wait') GROUP BY run"
	storedSum = "SELECT run, toFloat64(sum(nano_usd)) FROM log_events FINAL GROUP BY run"
)

// BenchmarkLargeLog times a rescore and a sweep of 100,000 runs and 10 million events in ClickHouse.
func BenchmarkLargeLog(b *testing.B) {
	url := *benchURL
	if url == "" {
		url = clickhousetest.URL(b)
	}
	log, err := clickhouse.Open(b.Context(), url)
	if err != nil {
		b.Fatal(err)
	}
	defer log.Close()
	if held, err := log.Experiments(b.Context()); err != nil || len(held) == 0 {
		fillLarge(b, log)
	}
	command := func(line string) func() {
		return func() {
			if err := execute(b.Context(), &app.App{Settings: app.Settings{ClickHouseURL: url}, Out: io.Discard, Err: os.Stderr}, line); err != nil {
				b.Error(err)
			}
		}
	}
	for b.Loop() {
		bare, pruned, stored := sumSeconds(b, url, bareSum), sumSeconds(b, url, prunedSum), sumSeconds(b, url, storedSum)
		rescoring, rescoreMB := measure(command("score --json --set contact=2"))
		sweeping, sweepMB := measure(command("sweep --format csv --vary contact=0:9.99:0.01"))
		for unit, value := range map[string]float64{
			"bare-sum-s": bare, "rescore-s": rescoring, "sweep-s": sweeping, "rescore-MB": rescoreMB, "sweep-MB": sweepMB,
			"rescore/bare-sum": rescoring / bare, "rescore/pruned-sum": rescoring / pruned, "rescore/stored-sum": rescoring / stored,
			"sweep/rescore": sweeping / rescoring,
		} {
			b.ReportMetric(value, unit)
		}
	}
}

// fillLarge runs 20 agents on 250 tasks at 4 levels, 5 times.
func fillLarge(b *testing.B, log eventlog.Log) {
	builder, random, events := resultstest.New("large"), rand.New(rand.NewPCG(1, 2)), 0
	for i := range largeRuns {
		agent, level, task := i%20, i/20%4, i/80%250
		spec := resultstest.Spec(fmt.Sprint("agent", agent), fmt.Sprintf("scenario%d/variant%d", task/5, task%5), fmt.Sprint("L", level))
		spec.Repeat, spec.Task.KeyFacts = i/20_000+1, []string{"F_rule", "F_metric", "F_source", "F_limit"}
		builder.Run(spec).Simulate(random, resultstest.Habits{Skill: 0.3 + 0.03*float64(agent), Messages: 4 + agent*7%13, Turns: 40})
		if i%1000 == 999 {
			builder.Fill(b, log)
			events, builder.Events = events+len(builder.Events), builder.Events[:0]
			clear(builder.Blobs)
		}
	}
	b.Logf("%d runs, %d events", largeRuns, events)
}

func sumSeconds(b *testing.B, url, query string) float64 {
	conn := must(client.Open(must(client.ParseDSN(url))))
	defer conn.Close()
	began := time.Now()
	rows := must(conn.Query(b.Context(), query+" SETTINGS do_not_merge_across_partitions_select_final = 1"))
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(new(string), new(float64)); err != nil {
			b.Fatal(err)
		}
	}
	if err := rows.Err(); err != nil {
		b.Fatal(err)
	}
	return time.Since(began).Seconds()
}

// measure returns the time taken, and the most memory that the Go runtime held from the system.
func measure(work func()) (seconds, megabytes float64) {
	runtime.GC()
	debug.FreeOSMemory()
	done, began := make(chan struct{}), time.Now()
	go func() {
		defer close(done)
		work()
	}()
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for tick := time.Tick(10 * time.Millisecond); ; {
		select {
		case <-done:
			return time.Since(began).Seconds(), megabytes
		case <-tick:
			metrics.Read(samples)
			megabytes = max(megabytes, float64(samples[0].Value.Uint64()-samples[1].Value.Uint64())/1e6)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
