//go:build chaos

package chaos

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strconv"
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

// fault does some harm and undoes it.
type fault struct {
	name string
	do   func(*cluster, *rand.Rand)
}

func faults() []fault {
	all := []fault{
		{"kill ClickHouse", func(c *cluster, r *rand.Rand) { c.kill(local.ClickHouse, r) }},
		{"kill the NATS leader", func(c *cluster, r *rand.Rand) { c.kill(c.leader(), r) }},
		{"kill the dashboard", func(c *cluster, r *rand.Rand) { c.kill(local.Dashboard, r) }},
		{"kill the user's command", (*cluster).abandon},
		{"freeze an adapter past its lease", (*cluster).freeze},
		{"cut a replica's links", (*cluster).cut},
		{"delay a replica's links", (*cluster).delay},
	}
	for _, service := range local.Services {
		all = append(all, fault{"kill one " + service, func(c *cluster, r *rand.Rand) { c.kill(local.Name(service, r.IntN(replicas)), r) }})
	}
	return all
}

// outage is how long a fault lasts. It is well within the lease.
func outage(r *rand.Rand) {
	time.Sleep(500*time.Millisecond + time.Duration(r.Int64N(int64(1500*time.Millisecond))))
}

func (c *cluster) kill(name string, r *rand.Rand) {
	pid := must(c.Signal(name, syscall.SIGKILL))
	if !c.Ended(name) {
		c.Fatalf("%s survived", name)
	}
	c.harmed[pid] = time.Now()
	outage(r)
	c.mend()
}

// abandon kills the command that follows the latest experiment, and follows that with a new one.
func (c *cluster) abandon(r *rand.Rand) {
	f := &c.followers[len(c.followers)-1]
	must(0, f.Process.Kill())
	_ = f.Wait()
	outage(r)
	*f = c.follow(f.experiment, "resume", f.experiment)
	// It cannot start without the servers, which the next fault may take away.
	bustest.Await(c, "resume follows", func() bool { return f.stderr.String() != "" })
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
func (c *cluster) freeze(r *rand.Rand) {
	name := local.Name(event.Adapter, r.IntN(replicas))
	for lost := false; !lost; outage(r) {
		if c.finished() == c.planned {
			c.submit(spareRuns)
		}
		pid := must(c.Signal(name, syscall.SIGSTOP))
		for deadline := time.Now().Add(2 * lease); !lost && time.Now().Before(deadline); time.Sleep(heartbeat) {
			lost = slices.ContainsFunc(c.losses(), func(l loss) bool { return l.adapter == pid })
		}
		c.harmed[pid] = time.Now()
		must(c.Signal(name, syscall.SIGCONT))
	}
}

// loss is a void attempt.
type loss struct {
	attempt, reason string
	// adapter is the id of the process that had it.
	adapter int
	started time.Time
}

func attemptOf(e event.Event) string { return fmt.Sprint(e.Run, "/", e.Attempt) }

func (c *cluster) losses() (losses []loss) {
	claims := map[string]event.Event{}
	for _, e := range c.events("") {
		switch e.Kind {
		case event.KindAttemptStarted:
			claims[attemptOf(e)] = e
		case event.KindAttemptVoided:
			l := loss{attempt: attemptOf(e), reason: must(e.Decode()).(*event.AttemptVoided).Reason}
			if claim, claimed := claims[l.attempt]; claimed {
				worker := must(claim.Decode()).(*event.AttemptStarted).Worker
				l.adapter, l.started = must(strconv.Atoi(path.Base(worker))), claim.At
			}
			losses = append(losses, l)
		}
	}
	return losses
}

func (c *cluster) cut(r *rand.Rand) {
	links := c.links[r.IntN(replicas)]
	for _, proxy := range links {
		proxy.Stop()
	}
	outage(r)
	for _, proxy := range links {
		must(0, proxy.Start())
	}
}

// delay holds replies back for longer than a caller waits, so that requests are sent again.
func (c *cluster) delay(r *rand.Rand) {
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
}
