package logtest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

// Roomy are limits that no test means to reach.
var Roomy = eventlog.Limits{Time: time.Minute, Rows: 10_000, Bytes: 1 << 24}

// story has a run for each way in which a row can count or not.
func story() *resultstest.Builder {
	b, spec := resultstest.New("e"), resultstest.Spec("ann", "dock/base", "L3")
	retried := b.Run(spec).Ask("ops", 0.5).Add(event.Incident{Text: "fenced"}).Void("provider down")
	retried.Turn(0.25).Ask("ops", 0.05, "F1").Add(
		event.Wait{Contact: event.Contact{Clock: "2026-01-05T09:00:00"}, Hours: 24, Charge: 0.01},
		event.Trial{Number: 1, Feedback: "fine", Base: 0.02, Charge: 0.03, Stats: []byte(`{"odd":"\ud83d"}`)},
		event.InboxRead{Contact: event.Contact{Facts: []string{"F2"}}},
		event.Incident{Text: "dropped a table", Service: "wms"},
		event.ModelCall{Purpose: event.PurposeGateway, Model: "g", Text: "é\x00\"", Error: "cut", Truncated: true, Seconds: 1.5},
	).Deliver(event.EndMaxTurns).Ask("late", 1).Grade(event.GradingFailed{Error: "crashed"})
	retried.Grade(event.Graded{KPI: 150, Baseline: 100, Reference: 200, Incidents: []string{"a", "b"}, Detail: []byte(`"\ud83d"`)})
	retried.Grade(event.Graded{KPI: 1, Incidents: []string{"regraded"}}).Annotate("verdict", "odd")

	b.Run(spec)
	b.Run(spec).Void("provider down").GiveUp("too many attempts")
	b.Run(spec).Void("provider down").GiveUp("cancelled").Ask("ops", 0.05)
	b.Run(spec).Deliver(event.EndFinished)
	holed := b.Run(spec).Turn(0.5).Score(1)
	b.Events = slices.DeleteFunc(b.Events, func(e event.Event) bool { return e.Run == holed.ID && e.Kind == event.KindToolCall })
	return b
}

// lines gives a result's header and rows, with text quoted and whole floats marked, so that types show.
func lines(t *testing.T, log eventlog.Log, statement string) []string {
	t.Helper()
	result := must(log.Query(t.Context(), statement, Roomy))(t)
	lines := []string{strings.Join(result.Columns, " ")}
	for _, row := range result.Rows {
		var cells []string
		for _, cell := range row {
			switch cell.(type) {
			case string:
				cells = append(cells, fmt.Sprintf("%q", cell))
			case float64:
				cells = append(cells, fmt.Sprintf("%vf", cell))
			default:
				cells = append(cells, fmt.Sprint(cell))
			}
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return lines
}

func views(t *testing.T, opener Opener) {
	log, b := opener.open(t), story()
	b.Fill(t, log)
	b.Fill(t, log)
	const spec = `"e" "ann" "minimal" "test/ann" "" "" "" "dock" "base" "logistics" "L3" 1 0`
	for statement, want := range map[string][]string{
		"SELECT * FROM events WHERE run = ''": {
			"id experiment plan run attempt producer n kind at counted product data spilled",
			fmt.Sprintf(`"e/0/client.e/1" "e" "e" "" 0 "client.e" 1 "plan_submitted" "2026-01-05T09:00:01.000000Z" 0 %q "{\"parallel\":1}" ""`,
				b.Events[0].Product),
		},
		"SELECT count(*) AS events FROM events": {"events", fmt.Sprint(len(b.Events))},
		"SELECT producer, count(*) AS events FROM events WHERE run = 'e-1' AND counted GROUP BY producer ORDER BY producer": {
			"producer events", `"adapter" 7`, `"grader.e-2" 2`, `"stakeholder" 5`,
		},
		"SELECT * FROM runs ORDER BY run": {
			"run experiment agent agent_kind model disclose_costs router_model case_model scenario variant sector level repeat world_seed " +
				"status attempts ending turns seconds usd kpi baseline reference incidents",
			`"e-1" ` + spec + ` "scored" 2 "max_turns" 1 60f 0.25f 150f 100f 200f 3`,
			`"e-2" ` + spec + ` "pending" 0 "" <nil> <nil> <nil> <nil> <nil> <nil> 0`,
			`"e-3" ` + spec + ` "void" 1 "" <nil> <nil> <nil> <nil> <nil> <nil> 0`,
			`"e-4" ` + spec + ` "pending" 2 "" <nil> <nil> <nil> <nil> <nil> <nil> 0`,
			`"e-5" ` + spec + ` "pending" 1 "finished" 0 60f 0f <nil> <nil> <nil> 0`,
			`"e-6" ` + spec + ` "pending" 1 "finished" 1 60f 0.5f 200f 100f 200f 0`,
		},
		"SELECT * FROM contacts WHERE run = 'e-1' ORDER BY attempt, n": {
			"id experiment run attempt n at counted kind person text reply outcome topics facts base charge over_limit hours clock",
			`"e-1/1/stakeholder/1" "e" "e-1" 1 1 "2026-01-05T09:00:06.000000Z" 0 "message" "ops" "What should I know?" "Not sure." "unanswered" "[]" "[]" 0.5f 0.5f 0 0f ""`,
			`"e-1/2/stakeholder/1" "e" "e-1" 2 1 "2026-01-05T09:00:14.000000Z" 1 "message" "ops" "What should I know?" "Here is how it works." "answered" "[\"process\"]" "[\"F1\"]" 0.05f 0.05f 0 0f ""`,
			`"e-1/2/stakeholder/2" "e" "e-1" 2 2 "2026-01-05T09:00:15.000000Z" 1 "wait" "" "" "" "" "[]" "[]" 0f 0.01f 0 24f "2026-01-05T09:00:00"`,
			`"e-1/2/stakeholder/3" "e" "e-1" 2 3 "2026-01-05T09:00:16.000000Z" 1 "trial" "" "" "fine" "" "[]" "[]" 0.02f 0.03f 0 0f ""`,
			`"e-1/2/stakeholder/4" "e" "e-1" 2 4 "2026-01-05T09:00:17.000000Z" 1 "inbox_read" "" "" "" "" "[]" "[\"F2\"]" 0f 0f 0 0f ""`,
			`"e-1/2/stakeholder/6" "e" "e-1" 2 6 "2026-01-05T09:00:23.000000Z" 0 "message" "late" "What should I know?" "Not sure." "unanswered" "[]" "[]" 1f 1f 0 0f ""`,
		},
		"SELECT * FROM incidents ORDER BY at, text": {
			"id experiment run attempt at counted phase service text",
			`"e-1/1/adapter/3" "e" "e-1" 1 "2026-01-05T09:00:07.000000Z" 0 "engagement" "" "fenced"`,
			`"e-1/2/adapter/5" "e" "e-1" 2 "2026-01-05T09:00:18.000000Z" 1 "engagement" "wms" "dropped a table"`,
			`"e-1/2/grader.e-2/2" "e" "e-1" 2 "2026-01-05T09:00:29.000000Z" 1 "production" "" "a"`,
			`"e-1/2/grader.e-2/2" "e" "e-1" 2 "2026-01-05T09:00:29.000000Z" 1 "production" "" "b"`,
			`"e-1/2/grader.e-3/2" "e" "e-1" 2 "2026-01-05T09:00:33.000000Z" 0 "production" "" "regraded"`,
		},
		"SELECT * FROM tool_calls": {
			"id experiment run attempt n at counted call_id name arguments output failed seconds",
			`"e-1/2/adapter/4" "e" "e-1" 2 4 "2026-01-05T09:00:13.000000Z" 1 "call" "run_command" "{\"command\":\"ls\"}" "TASK.md\n" 0 0f`,
		},
		"SELECT * FROM model_calls WHERE run = 'e-1' ORDER BY n": {
			"id experiment run attempt producer n at counted purpose model text reasoning error truncated " +
				"prompt_tokens cached_tokens completion_tokens reasoning_tokens usd seconds",
			`"e-1/2/adapter/3" "e" "e-1" 2 "adapter" 3 "2026-01-05T09:00:12.000000Z" 1 "agent" "test/ann" "" "" "" 0 1000 0 100 40 0.25f 0f`,
			`"e-1/2/adapter/6" "e" "e-1" 2 "adapter" 6 "2026-01-05T09:00:19.000000Z" 1 "gateway" "g" "é\x00\"" "" "cut" 1 0 0 0 0 <nil> 1.5f`,
		},
		"SELECT * FROM annotations": {
			"id experiment run at event author label value note",
			`"e-1/0/client.note-1/1" "e" "e-1" "2026-01-05T09:00:35.000000Z" "" "test" "verdict" "odd" ""`,
		},
	} {
		same(t, statement, want, lines(t, log, statement))
	}

	folded := []string{"run status"}
	for _, run := range must(results.Load(t.Context(), log, results.Selection{}))(t).Runs {
		folded = append(folded, fmt.Sprintf("%q %q", run.ID, run.Status))
	}
	same(t, "status in SQL against the fold's", folded, lines(t, log, "SELECT run, status FROM runs ORDER BY run"))
}

func queries(t *testing.T, opener Opener) {
	log, b := opener.open(t), story()
	b.Fill(t, log)
	for statement, want := range map[string][]string{
		"-- why\n/* not */ select ';' AS a, NULL AS b, 1 = 1 AS c, 1.0 / 0 AS d, '? $1 @x {y:z}' AS e; -- so": {
			"a b c d e", `";" <nil> 1 <nil> "? $1 @x {y:z}"`,
		},
		"WITH r AS (SELECT run FROM runs) SELECT max(r.run) AS last FROM r": {"last", `"e-6"`},
		"SELECT run FROM runs WHERE run = 'none'":                           {"run"},
		"SELECT r.run AS run, a.value AS value FROM runs AS r LEFT JOIN annotations AS a ON a.run = r.run ORDER BY r.run LIMIT 2": {
			"run value", `"e-1" "odd"`, `"e-2" <nil>`,
		},
	} {
		same(t, statement, want, lines(t, log, statement))
	}

	for _, c := range []struct {
		limits eventlog.Limits
		rows   int
	}{{eventlog.Limits{Rows: 6, Bytes: 1000}, 6}, {eventlog.Limits{Rows: 5, Bytes: 1000}, 5}, {eventlog.Limits{Rows: 6, Bytes: 1}, 1}} {
		c.limits.Time = time.Minute
		result := must(log.Query(t.Context(), "SELECT run FROM runs", c.limits))(t)
		if len(result.Rows) != c.rows || result.Cut != (c.rows < 6) {
			t.Errorf("under %+v: %d rows, cut %v", c.limits, len(result.Rows), result.Cut)
		}
	}
	endless := "SELECT max(a.n + b.n + c.n + d.n + e.n + f.n) FROM log_events a, log_events b, log_events c, log_events d, log_events e, log_events f"
	if _, err := log.Query(t.Context(), endless, eventlog.Limits{Time: 200 * time.Millisecond, Rows: 1, Bytes: 1}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an endless query gave %v", err)
	}

	for _, statement := range []string{
		"", "SELEC 1", "SELECT nothing FROM runs", `SELECT "nothing" FROM runs`, "SELECT * FROM nowhere", "SELECT 'open",
		"DELETE FROM log_events WHERE true", "DROP VIEW runs", "SELECT 1; DROP VIEW runs", "SELECT 1; SELECT 2",
		"WITH one AS (SELECT 'a', 'b') INSERT INTO log_blobs SELECT * FROM one",
	} {
		if _, err := log.Query(t.Context(), statement, Roomy); !errors.Is(err, eventlog.ErrBadQuery) {
			t.Errorf("%q gave %v", statement, err)
		}
	}
	same(t, "runs afterwards", []string{"runs", "6"}, lines(t, log, "SELECT count(*) AS runs FROM runs"))
	same(t, "has the blob that a query tried to add", false, must(log.HasBlob(t.Context(), "a"))(t))
}
