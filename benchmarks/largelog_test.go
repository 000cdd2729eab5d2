package benchmarks

import (
	"flag"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/results/resultstest/largelog"
)

var benchURL = flag.String("log", "", "`URL` of a ClickHouse database in which to keep the large log between runs")

// The bare sum adds the one field that any score needs, and drops duplicates as every read must. The
// pruned one reads only contacts. The stored one parses nothing, and so can give no score.
var sums = map[string]string{
	"bare":   "SELECT run, sum(JSONExtractFloat(data, 'charge')) FROM log_events FINAL GROUP BY run",
	"pruned": "SELECT run, sum(JSONExtractFloat(data, 'charge')) FROM log_events FINAL WHERE bulky = 0 AND kind IN ('message', 'trial', 'wait') GROUP BY run",
	"stored": "SELECT run, toFloat64(sum(nano_usd)) FROM log_events FINAL GROUP BY run",
}

// BenchmarkLargeLog runs fdegym score and fdegym sweep on 100,000 runs and 10 million events in
// ClickHouse. It reports mean times, and the highest peaks of resident memory.
func BenchmarkLargeLog(b *testing.B) {
	url := *benchURL
	if url == "" {
		url = clickhousetest.URL(b)
	}
	largelog.Fill(b, url)
	gym := build(b).with("FDEGYM_CLICKHOUSE_URL=" + url)
	var rescore, sweep usage
	summing := map[string]time.Duration{}
	for b.Loop() {
		for name, query := range sums {
			summing[name] += timeSum(b, url, query)
		}
		rescore.add(gym.run("score --json --set contact=2"))
		sweep.add(gym.run("sweep --format csv --vary contact=0:9.99:0.01"))
	}
	for name, took := range summing {
		b.ReportMetric(took.Seconds()/float64(b.N), name+"-sum-s")
		b.ReportMetric(rescore.wall.Seconds()/took.Seconds(), "rescore/"+name+"-sum")
	}
	b.ReportMetric(sweep.wall.Seconds()/rescore.wall.Seconds(), "sweep/rescore")
	rescore.report(b, "rescore")
	sweep.report(b, "sweep")
}

func timeSum(b *testing.B, url, query string) time.Duration {
	conn := largelog.Connect(b, url)
	began := time.Now()
	rows, err := conn.Query(b.Context(), query+" SETTINGS do_not_merge_across_partitions_select_final = 1")
	if err != nil {
		b.Fatal(err)
	}
	defer rows.Close()
	runs := 0
	for ; rows.Next(); runs++ {
		if err := rows.Scan(new(string), new(float64)); err != nil {
			b.Fatal(err)
		}
	}
	if err := rows.Err(); err != nil || runs < largelog.Runs {
		b.Fatalf("%s gave %d runs: %v", query, runs, err)
	}
	return time.Since(began)
}
