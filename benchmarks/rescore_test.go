package benchmarks

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/eventlog/sqlite"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

var rescoredRuns = flag.Int("rescored", 10_000, "`runs` in the logs that BenchmarkRescoring scores")

// A sample of Inspect's with this many commands has about 100 events.
const peerCommands = 17

// BenchmarkRescoring sets fdegym score, on each store, beside inspect score. Each log has the same
// number of runs, of about 100 events.
func BenchmarkRescoring(b *testing.B) {
	data, url := b.TempDir(), clickhousetest.URL(b)
	local, err := sqlite.Open(b.Context(), filepath.Join(data, "log.db"))
	must(b, err)
	shared, err := clickhouse.Open(b.Context(), url)
	must(b, err)
	simulate(b, *rescoredRuns, local, shared)
	gym := build(b).with("FDEGYM_DATA=" + data)
	stores := map[string]program{"sqlite": gym, "clickhouse": gym.with("FDEGYM_CLICKHOUSE_URL=" + url)}

	inspect, python := peer(b, "inspect"), peer(b, "python")
	load{1, 1, peerCommands}.onInspect(inspect)
	python.run(fmt.Sprintf("repeat_sample.py %s/logs %[1]s/many.eval %d 100", inspect.dir, *rescoredRuns))
	// Scoring builds the log's model, though it calls none.
	inspect = inspect.with("LOCAL_BASE_URL="+serveModel(b, 0, nil).url, "LOCAL_API_KEY=none")

	f := figures{}
	for b.Loop() {
		theirs := inspect.run("score many.eval --scorer includes --action overwrite --overwrite --display none")
		f.add("inspect-s", theirs.wall.Seconds())
		f.add("inspect-MB", theirs.peakMB)
		for name, gym := range stores {
			ours := gym.run("score --json --set contact=2")
			f.add(name+"-s", ours.wall.Seconds())
			f.add(name+"-MB", ours.peakMB)
			f.add(name+"-x-inspect", theirs.wall.Seconds()/ours.wall.Seconds())
		}
	}
	f.reportMedians(b)
}

// simulate fills the logs with the same runs, of 10 agents on 100 tasks, and closes them.
func simulate(b *testing.B, runs int, logs ...eventlog.Log) {
	builder, random := resultstest.New("simulated"), rand.New(rand.NewPCG(1, 2))
	for i := range runs {
		spec := resultstest.Spec(fmt.Sprint("agent", i%10), fmt.Sprintf("scenario%d/variant%d", i/10%20, i/200%5), "L3")
		spec.Repeat = 1 + i/1000
		if builder.Run(spec).Simulate(random, habits); i%500 == 499 || i == runs-1 {
			for _, log := range logs {
				builder.Fill(b, log)
			}
			builder.Events = nil
			clear(builder.Blobs)
		}
	}
	for _, log := range logs {
		must(b, log.Close())
	}
}
