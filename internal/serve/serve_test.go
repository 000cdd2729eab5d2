package serve_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/model/modeltest"
)

// gate is a provider that holds every request until it is opened.
type gate struct {
	arrived atomic.Int32
	open    chan struct{}
}

func (c *cluster) gate(step func(modeltest.Request) modeltest.Step) *gate {
	g := &gate{open: make(chan struct{})}
	c.use(modeltest.Serve(c, func(_ int, request modeltest.Request) modeltest.Step {
		g.arrived.Add(1)
		select {
		case <-g.open:
		case <-c.Context().Done():
		}
		return step(request)
	}))
	return g
}

func TestHealthStaysWhenReadinessGoes(t *testing.T) {
	c := newCluster(t, "")
	p := c.serve("dispatcher")
	if got := p.metric("events_unrecorded"); got != 0 {
		t.Errorf("%v events are unrecorded in a new deployment", got)
	}
	c.stopNATS()
	c.awaitReadiness(p, "503 JetStream does not answer")
	if health, own, shared := p.get("/healthz"), p.metric("jobs"), p.metric("events_unrecorded"); health != "200 ok" || own != 0 || shared != -1 {
		t.Errorf("without NATS, health is %q, jobs %v, and what cannot be known %v", health, own, shared)
	}
	must(0, p.Process.Signal(syscall.SIGTERM))
	if status := c.status(p); status != 0 {
		t.Errorf("it ended with %d", status)
	}
	late := c.start(nil, "serve", "dispatcher")
	if status := c.status(late); status != 1 || !strings.Contains(late.said(), `"error":"connect to NATS`) {
		t.Errorf("one that starts without NATS ended with %d", status)
	}
	for line := range strings.Lines(p.said() + late.said()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("a line of the log is not JSON: %s", line)
		}
	}
}

func TestSIGTERMDrainsAnAdapter(t *testing.T) {
	for name, drain := range map[string]struct {
		limit, attempts string
	}{"in time": {"10m", "[1,1]"}, "too late": {"1ms", "[2,1]"}} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t, "")
			var attempts atomic.Int32
			model := c.gate(func(request modeltest.Request) modeltest.Step {
				if !strings.Contains(request.Body, "Done.") {
					attempts.Add(1)
				}
				return modeltest.Say("Done.")
			})
			// With so long a lease, only the adapter's own word can hand its attempt on.
			c.set("FDEGYM_CLICKHOUSE_URL="+clickhousetest.URL(t), "FDEGYM_ADAPTER_SLOTS=1", "FDEGYM_LEASE=10m", "FDEGYM_DRAIN="+drain.limit)
			c.serve(others...)
			adapter, run := c.serve("adapter"), c.run("-k", "2", "-n", "2")
			bustest.Await(t, "an attempt is under way", func() bool { return model.arrived.Load() > 0 })
			if jobs := adapter.metric("jobs"); jobs != 1 {
				t.Errorf("an adapter with one slot has %v jobs", jobs)
			}

			must(0, adapter.Process.Signal(syscall.SIGTERM))
			if name == "in time" {
				c.awaitReadiness(adapter, "503 draining")
			} else {
				c.status(adapter)
			}
			close(model.open)
			if status := c.status(adapter); status != 0 || attempts.Load() > 1 {
				t.Errorf("it ended with %d, after %d attempts", status, attempts.Load())
			}
			c.serve("adapter")
			c.expect(run, "runs.#.attempts", drain.attempts)
		})
	}
}

func TestWorkWaitsWhileClickHouseIsDownAndJetStreamIsFull(t *testing.T) {
	const room = 400_000
	c := newCluster(t, "")
	log := clickhousetest.Start(t)
	// The first agent is brief. The second goes on until it has filled the stream.
	var commands atomic.Int32
	var firstEnded, filled atomic.Bool
	model := c.gate(func(modeltest.Request) modeltest.Step {
		if commands.Load() == 8 && !firstEnded.Swap(true) || filled.Load() {
			return modeltest.Say("Done.")
		}
		commands.Add(1)
		return modeltest.Command("seq 1000 2500")
	})
	c.set("FDEGYM_CLICKHOUSE_URL="+log.URL(), fmt.Sprint("FDEGYM_NATS_MAX_BYTES=", room), "FDEGYM_LINGER=100ms")
	services, adapter := c.serve(others...), c.serve("adapter")
	run := c.run("-k", "3", "-n", "1")
	bustest.Await(t, "an attempt is under way", func() bool { return model.arrived.Load() > 0 })

	log.Kill()
	close(model.open)
	c.awaitReadiness(services, "503 the log does not answer")
	bustest.Await(t, "the stream refuses an event", func() bool { return strings.Contains(adapter.said(), "maximum bytes exceeded") })
	bustest.Await(t, "the dispatcher holds runs back", func() bool { return strings.Contains(services.said(), "no new attempts") })
	filled.Store(true)
	if size, waiting := services.metric("stream_bytes"), services.metric("events_unrecorded"); size < room*0.9 || size > room || waiting < float64(commands.Load()) {
		t.Errorf("after %d commands, %v events wait in %v bytes", commands.Load(), waiting, size)
	}

	log.Restart()
	c.expect(run, "runs.#.[status,attempts]", `[["scored",1],["scored",1],["scored",1]]`)
	c.expect(c.start(nil, "query", "--json", "SELECT count(*) AS n FROM tool_calls"), "n", fmt.Sprint(commands.Load()))
	if status := c.status(c.start(nil, "verify")); status != 0 {
		t.Errorf("verify ended with %d", status)
	}
	for name, p := range map[string]*process{"events_published_total": adapter, "events_recorded_total": services} {
		if got := p.metric(name); got < float64(commands.Load()) || p.metric("retries_total") < 1 {
			t.Errorf("%s is %v after %d commands, and retries_total %v", name, got, commands.Load(), p.metric("retries_total"))
		}
	}
	c.awaitReadiness(services, "200 ok")
	bustest.Await(t, "the stream empties", func() bool { size := services.metric("stream_bytes"); return size > 0 && size < room/100 })
}

func TestCancelStopsTheSpendingWhileClickHouseIsDown(t *testing.T) {
	c := newCluster(t, "")
	log := clickhousetest.Start(t)
	model := c.gate(func(modeltest.Request) modeltest.Step { return modeltest.Say("Done.") })
	c.set("FDEGYM_CLICKHOUSE_URL=" + log.URL())
	services, run := c.serve(append([]string{"adapter"}, others...)...), c.run()
	bustest.Await(t, "an attempt is under way", func() bool { return model.arrived.Load() > 0 })

	log.Kill()
	if other := c.start(nil, "cancel", "other"); c.status(other) != 1 || !strings.Contains(other.said(), "ClickHouse") {
		t.Error("with nothing to stop, cancel did not tell of the log")
	}
	if status := c.status(c.start(nil, "cancel", "e")); status != 0 {
		t.Fatalf("cancel ended with %d", status)
	}
	bustest.Await(t, "the attempt ends", func() bool { return services.metric("jobs") == 0 })

	log.Restart()
	c.status(run)
	bustest.Await(t, "the recorder catches up", func() bool { return services.metric("events_unrecorded") == 0 })
	c.expect(c.start(nil, "status", "e", "--json"), "0.state", `"cancelled"`)
}

func TestAnExperimentResumesAfterJetStreamIsLost(t *testing.T) {
	c := newCluster(t, "")
	model := c.gate(func(modeltest.Request) modeltest.Step { return modeltest.Say("Done.") })
	c.set("FDEGYM_CLICKHOUSE_URL=" + clickhousetest.URL(t))
	all := append([]string{"adapter"}, others...)
	services, run := c.serve(all...), c.run()
	bustest.Await(t, "an attempt is under way, and in the log", func() bool {
		return model.arrived.Load() > 0 && services.metric("events_unrecorded") == 0
	})
	c.expect(c.start(nil, "status", "e", "--json"), "0.state", `"running"`)

	must(0, errors.Join(services.Process.Kill(), run.Process.Kill()))
	c.stopNATS()
	if blind := c.start(nil, "status", "e"); c.status(blind) != 0 || !strings.Contains(blind.said(), "cannot tell whether e still runs: connect to NATS") {
		t.Error("status did not say that NATS is out of reach")
	}
	close(model.open)
	c.startNATS("")
	c.serve(all...)
	c.expect(c.start(nil, "status", "e", "--json"), "0.state", `"interrupted"`)
	c.expect(c.start(nil, "resume", "e", "--json"), "runs.#.[status,attempts]", `[["scored",2]]`)
	c.expect(c.start(nil, "status", "e", "--json"), "0.state", `"done"`)
}

func TestAServiceUnderAnotherRolesUserEndsAndSaysWhy(t *testing.T) {
	c := newCluster(t, `authorization {timeout: 60, users: [{user: client, password: p, permissions: {subscribe: "_INBOX.client.>"}}]}`)
	// With so long a lease, only the refusal can end the wait for the streams.
	c.set("FDEGYM_NATS_URL=nats://client:p@"+c.nats.Addr().String(), "FDEGYM_LEASE=1h")
	if p := c.start(nil, "serve", "dispatcher"); c.status(p) != 2 || !strings.Contains(p.said(), `may not act as "dispatcher"`) {
		t.Errorf("it ended with %d", c.status(p))
	}
}

func TestAnEmptySettingMeansItsDefault(t *testing.T) {
	c := newCluster(t, "")
	c.set("FDEGYM_LOG_LEVEL=", "FDEGYM_DRAIN=", "FDEGYM_ADAPTER_SLOTS=")
	p := c.serve("dispatcher")
	must(0, p.Process.Signal(syscall.SIGTERM))
	if status := c.status(p); status != 0 || !strings.Contains(p.said(), `"within":"25s"`) {
		t.Errorf("it ended with %d, or did not drain for the default time", status)
	}
}
