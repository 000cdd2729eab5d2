package deploy

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/event"
)

// startNATS runs the Compose file's server on loopback.
func startNATS(t *testing.T) (url string, users []*server.User) {
	options := composed(t)["nats"].natsOptions(t)
	options.Host, options.Port, options.HTTPPort, options.StoreDir = "127.0.0.1", server.RANDOM_PORT, 0, t.TempDir()
	options.NoSigs, options.NoLog, options.AuthTimeout = true, true, 60
	broker := must(server.NewServer(options))
	broker.Start()
	t.Cleanup(broker.Shutdown)
	bustest.Await(t, "NATS listens", func() bool { return broker.Addr() != nil })
	return broker.ClientURL(), options.Users
}

func TestNoRoleCanActAsAnotherInNATS(t *testing.T) {
	url, users := startNATS(t)
	// Each subject has the one role that may use it, or none.
	publishers := map[string]string{
		"fdegym.job.adapter": "dispatcher", "fdegym.call.stakeholder": "adapter",
		"$JS.API.CONSUMER.MSG.NEXT.FDEGYM_JOBS.adapter": "adapter", "$JS.API.CONSUMER.MSG.NEXT.FDEGYM_JOBS.grader": "grader",
		"$JS.API.CONSUMER.MSG.NEXT.FDEGYM_EVENTS.recorder": "recorder", "$JS.API.STREAM.PURGE.FDEGYM_EVENTS": "recorder",
		"$JS.API.STREAM.PURGE.KV_FDEGYM_DECISIONS": "recorder", "$JS.API.STREAM.DELETE.FDEGYM_EVENTS": "",
		"$JS.API.STREAM.UPDATE.FDEGYM_EVENTS": "", "$JS.API.STREAM.MSG.DELETE.FDEGYM_EVENTS": "",
	}
	subscribers := map[string]string{"fdegym.call.stakeholder": "stakeholder", "fdegym.beat": "dispatcher"}
	for _, role := range []string{"client", "dispatcher", "adapter", "stakeholder", "grader"} {
		publishers["fdegym.event."+role+".p.r.1.status"], subscribers["_INBOX."+role+".x"] = role, role
	}
	for _, user := range users {
		check := func(subject, owner string, use func(*nats.Conn) error) {
			conn := must(nats.Connect(url, nats.UserInfo(user.Username, user.Password), nats.Timeout(time.Minute),
				nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {})))
			defer conn.Close()
			must(0, errors.Join(use(conn), conn.FlushTimeout(time.Minute)))
			if refused := errors.Is(conn.LastError(), nats.ErrPermissionViolation); refused == (user.Username == owner) {
				t.Errorf("%s on %s: %v", user.Username, subject, conn.LastError())
			}
		}
		for subject, owner := range publishers {
			check(subject, owner, func(conn *nats.Conn) error { return conn.Publish(subject, nil) })
		}
		for subject, owner := range subscribers {
			check(subject, owner, func(conn *nats.Conn) error { _, err := conn.SubscribeSync(subject); return err })
		}
	}
}

// `make chaos` runs every role under these users, but with no router model.
func TestRoutingDecisionsAreKeptAndDroppedUnderTheUsers(t *testing.T) {
	ctx := t.Context()
	url, users := startNATS(t)
	as := func(role string) *bus.Bus {
		user := users[slices.IndexFunc(users, func(user *server.User) bool { return user.Username == role })]
		b := must(bus.Connect(ctx, url, bus.Options{Linger: time.Millisecond},
			nats.UserInfo(role, user.Password), nats.CustomInboxPrefix("_INBOX."+role), nats.Timeout(time.Minute)))
		t.Cleanup(b.Close)
		return b
	}
	must(0, must(as(event.Client).Decisions(ctx, "e")).Restore(ctx, "key", &event.Routing{}))
	decisions := must(as(event.Stakeholder).Decisions(ctx, "e"))
	if must(decisions.Get(ctx, "key")) == nil {
		t.Fatal("the decision was not kept")
	}
	recorder := as("recorder")
	backlog := must(recorder.Backlog(ctx, "log"))
	bustest.Serve(t, recorder.Sweep)
	bustest.Serve(t, func(ctx context.Context) error {
		return backlog.Consume(ctx, func(context.Context, []bus.Stored) error { return nil })
	})
	end := must(event.New(event.Source{Experiment: "e", Plan: "p", Producer: "dispatcher.p"}, 1, time.Now(), event.PlanFinished{}))
	must(as(event.Dispatcher).Publish(ctx, end))
	bustest.Await(t, "the decision is dropped", func() bool { return must(decisions.Get(ctx, "key")) == nil })
}
