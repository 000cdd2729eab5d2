package viewer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/clitest"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
)

func runPest(u *clitest.User, name string) {
	u.Helper()
	u.Fdegym(0, "run", "--scenarios", "cases", "plain/base", "-a", "pest", "--name", name)
}

// until returns the ids of the events up to the first of a kind, and the last frame's own id.
func until(s *site, next func() frame, kind string) (events []string, lastID string) {
	s.Helper()
	for {
		f := next()
		if f.kind != "" {
			s.Fatalf("the stream has a %s: %s", f.kind, f.data)
		}
		e := gjson.Parse(f.data).Map()
		if events = append(events, fmt.Sprint(e["plan"], e["run"], e["attempt"].Int(), e["producer"], e["n"])); e["kind"].Str == kind {
			return events, f.id
		}
	}
}

func TestAStreamResumesAcrossARestartWithNoGapOrRepeat(t *testing.T) {
	for _, clustered := range []bool{false, true} {
		t.Run(fmt.Sprint("clustered=", clustered), func(t *testing.T) {
			u := clitest.New(t, nil)
			if clustered {
				u.JoinCluster()
				defer u.Services()()
			}
			s := view(u)
			next := s.stranger().stream("/events")
			runPest(u, "before")
			events, lastID := until(s, next, "message")
			s.stop()
			runPest(u, "meanwhile")
			s.again()
			next = s.stranger().with("Last-Event-ID", lastID).stream("/events")
			runPest(u, "after")
			for range 3 {
				more, _ := until(s, next, "plan_finished")
				events = append(events, more...)
			}
			logged := int(gjson.Get(u.Fdegym(0, "query", "--json", "SELECT count(*) AS n FROM events").Stdout, "n").Int())
			if distinct := slices.Compact(slices.Sorted(slices.Values(events))); len(events) != logged || len(distinct) != logged {
				t.Errorf("the stream had %d events, %d of them distinct, and the log has %d", len(events), len(distinct), logged)
			}
			s.stranger().await("/overview", "experiments.#.scored", "[1,1,1]")

			next = s.stranger().with("Last-Event-ID", "another-7").stream("/events")
			u.Contains(next().kind, "gap")
		})
	}
}

func TestEmbeddedRunsThatLogToClickHouseAreShownAndARestartIsAGap(t *testing.T) {
	u := clitest.New(t, nil)
	u.Env = append(u.Env, "FDEGYM_CLICKHOUSE_URL="+clickhousetest.URL(t))
	s := view(u)
	next := s.stranger().stream("/events?kind=tool_call")
	run := u.Start()
	u.Fdegym(0, "exec", run, "--", "echo one")
	first := next()
	u.JSON(first.data, "data.output", `"one\n"`)
	s.stop()
	s.again()
	next = s.stranger().with("Last-Event-ID", first.id).stream("/events")
	u.Contains(next().kind, "gap")
	u.Fdegym(0, "submit", run)
	s.stranger().await("/runs", "runs.#.score", "[0]")
}

func TestNothingRevealsAnOutsideRunBeforeItsDelivery(t *testing.T) {
	u := clitest.New(t, nil)
	s := view(u)
	c := s.stranger()
	next := c.stream("/events")
	run := u.Start()
	u.Fdegym(0, "exec", run, "--", clitest.Question)
	var streamed strings.Builder
	for f := (frame{}); !strings.Contains(f.data, `"tool_call"`); streamed.WriteString(f.data) {
		f = next()
	}
	u.Contains(streamed.String(), "3 euros", `"withheld":true`)
	u.RevealsNothing(streamed.String())
	c.await("/runs/"+run+"/events?kind=message", "events.#.data.to", `["ana"]`)
	c.await("/live", "runs.#.phase", `["working"]`)
	for _, path := range []string{"/live", "/runs/" + run + "/events", "/search?q=rate"} {
		u.RevealsNothing(c.get(path))
	}
	u.JSON(c.get("/runs/"+run), "[withheld,facts,key_facts,contact_cost]", `[true,[],[],null]`)
	c.api(404, "GET", "/runs/"+run+"/diff", "")

	u.Fdegym(0, "submit", run)
	c.await("/runs/"+run+"/events?kind=message", "events.#.price", "[0.01]")
	c.await("/live", "plans", "[]")
}
