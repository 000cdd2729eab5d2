package viewer_test

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/clitest"
	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
	"github.com/fdegym/fdegym/pkg/results/resultstest/largelog"
)

var largeLog = flag.String("log", "", "ClickHouse `URL` at which to keep the large log between runs of BenchmarkPages")

const (
	viewers, publishers = 200, 40
	eventsASecond       = 2000
	floodEvents         = 20 * eventsASecond
	stamp               = "@"
)

// delays counts events by the milliseconds from their publication to their arrival.
type delays [60_000]atomic.Int64

func (d *delays) add(data []byte, arrived time.Time) bool {
	_, after, stamped := bytes.Cut(data, []byte(stamp))
	if stamped {
		var sent int64
		for _, digit := range after[:16] {
			sent = 10*sent + int64(digit-'0')
		}
		d[min((arrived.UnixMicro()-sent)/1000, int64(len(d)-1))].Add(1)
	}
	return stamped
}

// timed notes when data last arrived, which spares reading the clock for each of its lines.
type timed struct {
	io.Reader
	arrived time.Time
}

func (t *timed) Read(into []byte) (int, error) {
	size, err := t.Reader.Read(into)
	t.arrived = time.Now()
	return size, err
}

func (d *delays) percentile99(events int) float64 {
	for ms, late := 0, int64(events); ; ms++ {
		if late -= d[ms].Load(); late <= int64(events/100) || ms == len(d)-1 {
			return float64(ms + 1)
		}
	}
}

// flood publishes tool calls of about 600 bytes at an even pace, and returns the pace that it kept.
func flood(b *testing.B, cluster *bus.Bus, plan string) float64 {
	var publishing sync.WaitGroup
	began := time.Now()
	for p := range publishers {
		publishing.Go(func() {
			publish := func(source event.Source, n int, payload event.Payload) {
				e, err := event.New(source, n, time.Now(), payload)
				if err == nil {
					_, err = cluster.Publish(b.Context(), e)
				}
				if err != nil {
					b.Error(err)
				}
			}
			source := event.Source{Experiment: plan, Plan: plan, Run: fmt.Sprint(plan, "-", p), Producer: event.Dispatcher}
			publish(source, 1, resultstest.Spec("agent", "case/base", "L3"))
			source.Attempt, source.Producer = 1, event.Adapter
			for n := range floodEvents / publishers {
				time.Sleep(time.Until(began.Add(time.Duration(n*publishers+p) * time.Second / eventsASecond)))
				publish(source, n+1, event.ToolCall{Output: fmt.Sprint(stamp, time.Now().UnixMicro(), strings.Repeat(" output", 45))})
			}
		})
	}
	publishing.Wait()
	return floodEvents / time.Since(began).Seconds()
}

// BenchmarkViewers sends a cluster's events to 200 viewers, beside one bare JetStream consumer,
// while a recorder writes them to ClickHouse.
func BenchmarkViewers(b *testing.B) {
	u := clitest.New(b, nil)
	cluster, err := bus.Connect(b.Context(), u.JoinCluster(), bus.Options{Logger: slog.New(slog.DiscardHandler)})
	u.Must(err)
	defer cluster.Close()
	defer u.Services("recorder")()
	c := view(u).stranger()
	var unstalled float64
	for _, plan := range []string{"unstalled", "stalled"} {
		var viewed, bare delays
		var readers sync.WaitGroup
		for range viewers {
			response := c.send(http.MethodGet, "/api/v1/events", "")
			readers.Go(func() { read(b, response.Body, &viewed) })
		}
		if plan == "stalled" {
			defer c.send(http.MethodGet, "/api/v1/events", "").Body.Close()
		}
		load, err := cluster.Load(b.Context())
		u.Must(err)
		feed, err := cluster.Follow(b.Context(), bus.Everything, load.Last)
		u.Must(err)
		readers.Go(func() {
			for got := 0; got < floodEvents; {
				if next := <-feed; bare.add(next.Data, time.Now()) {
					got++
				}
			}
		})
		b.ReportMetric(flood(b, cluster, plan), plan+"-events/s")
		readers.Wait()
		p99 := viewed.percentile99(viewers * floodEvents)
		b.ReportMetric(p99, plan+"-p99-ms")
		b.ReportMetric(p99/bare.percentile99(floodEvents), plan+"/bare")
		if plan == "stalled" {
			b.ReportMetric(p99/unstalled, "stalled/unstalled")
		}
		unstalled = p99
	}
}

func read(b *testing.B, stream io.ReadCloser, viewed *delays) {
	defer stream.Close()
	source := &timed{Reader: stream}
	lines := bufio.NewReaderSize(source, 128<<10)
	for got := 0; got < floodEvents; {
		line, err := lines.ReadSlice('\n')
		if err != nil || bytes.HasPrefix(line, []byte("event: gap")) {
			b.Errorf("after %d events: %q, %v", got, line, err)
			return
		}
		if viewed.add(line, source.arrived) {
			got++
		}
	}
}

// BenchmarkPages opens each page for the first time in Chromium, beside the same page on a log of
// 24 runs. The time runs until the page shows its data.
func BenchmarkPages(b *testing.B) {
	large := *largeLog
	if large == "" {
		large = clickhousetest.URL(b)
	}
	largelog.Fill(b, large)
	long := resultstest.New("long")
	run := long.Run(resultstest.Spec("agent", "case/base", "L3"))
	for range 5000 {
		run.Turn(0.01)
	}
	run.Score(1)

	tab := newBrowser(b)
	small := siteOn(b, filled(b, rivals()))
	began := time.Now()
	big := siteOn(b, large)
	b.ReportMetric(time.Since(began).Seconds(), "start-s")
	for _, page := range []struct{ name, small, path, shown string }{
		{"live", "/", "/", "td a"},
		{"leaderboard", "/leaderboard", "/leaderboard", ".score"},
		{"analysis", "/analysis", "/analysis", "td.heat"},
		{"runs", "/runs?sort=-score", "/runs?sort=-score", "td a"},
		{"run", "/runs/rivals-1", "/runs/" + gjson.Get(big.stranger().get("/runs?offset=77777"), "runs.0.run").Str, ".happening"},
		{"long-run", "/runs/rivals-2", "/runs/long-1", ".happening"},
	} {
		if page.name == "long-run" {
			big = siteOn(b, filled(b, long))
		}
		open := func(url string) time.Duration {
			tab.open("about:blank")
			began := time.Now()
			tab.open(url)
			tab.until(fmt.Sprintf("document.querySelector(%q)", page.shown))
			return time.Since(began)
		}
		beside, took := open(small.base+page.small), open(big.base+page.path)
		b.ReportMetric(float64(took.Milliseconds()), page.name+"-ms")
		b.ReportMetric(took.Seconds()/beside.Seconds(), page.name+"/small")
		tab.until("!document.querySelector('.loading')")
	}
}

func filled(b *testing.B, builder *resultstest.Builder) (url string) {
	url = clickhousetest.URL(b)
	log, err := clickhouse.Open(b.Context(), url)
	if err != nil {
		b.Fatal(err)
	}
	defer log.Close()
	builder.Fill(b, log)
	return url
}

// siteOn returns once the dashboard has read its log.
func siteOn(b *testing.B, url string) *site {
	u := clitest.New(b, nil)
	u.Env = append(u.Env, "FDEGYM_CLICKHOUSE_URL="+url)
	s := view(u)
	s.stranger().api(http.StatusNotFound, http.MethodGet, "/runs/none", "")
	return s
}
