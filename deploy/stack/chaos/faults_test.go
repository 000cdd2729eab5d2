//go:build chaos

package chaos

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/fdegym/fdegym/deploy/stack/local"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/event"
)

var clientInbox = nats.CustomInboxPrefix("_INBOX." + local.Client)

// fault does some harm and undoes it. It returns the id of the adapter that it hit, if any.
type fault struct {
	name string
	do   func(*cluster, *rand.Rand) (adapter int)
}

func faults() []fault {
	all := []fault{
		{"kill ClickHouse", func(c *cluster, r *rand.Rand) int { c.kill(local.ClickHouse, r); return 0 }},
		{"kill the NATS leader", func(c *cluster, r *rand.Rand) int { c.kill(c.leader(), r); return 0 }},
		{"freeze an adapter past its lease", (*cluster).freeze},
		{"cut a replica's links", (*cluster).cut},
		{"delay a replica's links", (*cluster).delay},
	}
	for _, service := range local.Services {
		all = append(all, fault{"kill one " + service, func(c *cluster, r *rand.Rand) int {
			if pid := c.kill(local.Name(service, r.IntN(replicas)), r); service == event.Adapter {
				return pid
			}
			return 0
		}})
	}
	return all
}

// outage is how long a fault lasts. It is well within the lease.
func outage(r *rand.Rand) {
	time.Sleep(500*time.Millisecond + time.Duration(r.Int64N(int64(1500*time.Millisecond))))
}

func (c *cluster) kill(name string, r *rand.Rand) int {
	pid := must(c.Signal(name, syscall.SIGKILL))
	if !c.Ended(name) {
		c.Fatalf("%s survived", name)
	}
	outage(r)
	c.mend()
	return pid
}

func (c *cluster) leader() (name string) {
	conn := must(nats.Connect(c.setting("FDEGYM_NATS_URL"), clientInbox))
	defer conn.Close()
	bustest.Await(c, "the events have a leader", func() bool {
		if stream, err := must(jetstream.New(conn)).Stream(c.Context(), "FDEGYM_EVENTS"); err == nil {
			name = stream.CachedInfo().Cluster.Leader
		}
		return name != ""
	})
	return name
}

// freeze thaws the adapter only when an attempt has been taken from it, so that it has to be fenced.
func (c *cluster) freeze(r *rand.Rand) (pid int) {
	name := local.Name(event.Adapter, r.IntN(replicas))
	lost := func() bool { return slices.Contains(c.losers(), pid) }
	for frozen := false; !frozen; {
		pid = must(c.Signal(name, syscall.SIGSTOP))
		for deadline := time.Now().Add(2 * lease); !frozen && time.Now().Before(deadline); frozen = lost() {
			time.Sleep(heartbeat)
		}
		must(c.Signal(name, syscall.SIGCONT))
		if len(c.events(event.KindPlanFinished)) > 0 {
			c.Fatal("the adapter held no attempt while it was frozen")
		}
		outage(r)
	}
	return pid
}

// losers lists, for each void attempt, the process that had it.
func (c *cluster) losers() (pids []int) {
	workers := map[string]string{}
	for _, e := range c.events(event.KindAttemptStarted) {
		workers[fmt.Sprint(e.Run, "/", e.Attempt)] = must(e.Decode()).(*event.AttemptStarted).Worker
	}
	for _, e := range c.events(event.KindAttemptVoided) {
		var pid int
		worker := workers[fmt.Sprint(e.Run, "/", e.Attempt)]
		_, _ = fmt.Sscan(worker[strings.LastIndex(worker, "/")+1:], &pid)
		pids = append(pids, pid)
	}
	return pids
}

func (c *cluster) cut(r *rand.Rand) int {
	links := c.links[r.IntN(replicas)]
	for _, proxy := range links {
		proxy.Stop()
	}
	outage(r)
	for _, proxy := range links {
		must(0, proxy.Start())
	}
	return 0
}

// delay holds replies back for longer than a caller waits, so that requests are sent again.
func (c *cluster) delay(r *rand.Rand) int {
	links := c.links[r.IntN(replicas)]
	for _, proxy := range links {
		toxic := fmt.Sprintf(`{"type": "latency", "stream": "downstream", "attributes": {"latency": %d}}`, (heartbeat * 3 / 2).Milliseconds())
		must(proxy.Toxics.AddToxicJson(strings.NewReader(toxic)))
	}
	outage(r)
	outage(r)
	for _, proxy := range links {
		proxy.Toxics.ResetToxics(c.Context())
	}
	return 0
}
