package deploy

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/eventlog/logtest"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
	"github.com/fdegym/fdegym/schemas"
)

// macros are expanded as Grafana and its ClickHouse plugin do it, for one day.
var macros = strings.NewReplacer(
	"${experiment:singlequote}", "'e'",
	"$__timeFilter(at)", "at >= toDateTime(1767571200) AND at <= toDateTime(1767657600)",
	"$__timeInterval(at)", "toStartOfInterval(toDateTime(at), INTERVAL 3600 second)",
)

func experiment(name string) *resultstest.Builder {
	b, spec := resultstest.New(name), resultstest.Spec("ann", "dock/base", "L3")
	b.Run(spec).Turn(0.25).Void("an outage").Turn(0.5).Ask("ops", 0.05).Score(0.9, "a parcel was lost")
	b.Run(spec).Add(event.ModelCall{Purpose: event.PurposeAgent, Model: "test/ann", Seconds: 10}).Void("an outage").GiveUp("too many")
	b.Run(spec)
	return b
}

func TestTheLogUnderItsUsers(t *testing.T) {
	users := regexp.MustCompile(`<password from_env="\w+"/>`).ReplaceAllString(read("clickhouse/users.xml"), "<password>secret</password>")
	server := clickhousetest.Start(t, users).URL()
	as := func(user string) string {
		return strings.Replace(strings.TrimSuffix(server, path.Base(server)), "default@", user+":secret@", 1) + "fdegym"
	}
	open := func(user string) eventlog.Log {
		log := must(clickhouse.Open(t.Context(), as(user)))
		t.Cleanup(func() { _ = log.Close() })
		return log
	}
	connect := func(user string) *sql.DB {
		db := must(sql.Open("clickhouse", as(user)))
		t.Cleanup(func() { _ = db.Close() })
		return db
	}
	if _, err := clickhouse.Open(t.Context(), as("client")); err == nil || !strings.Contains(err.Error(), "Not enough privileges") {
		t.Errorf("a client that came before any recorder got: %v", err)
	}
	experiment("e").Fill(t, open("recorder"))
	experiment("other").Fill(t, open("client"))

	t.Run("each may do its own work and no more", func(t *testing.T) {
		for _, user := range []string{"recorder", "client", "reader"} {
			if got := must(open(user).Query(t.Context(), "SELECT count(*) FROM runs", logtest.Roomy)).Rows[0][0]; got != int64(6) {
				t.Errorf("%s sees %v runs", user, got)
			}
			for _, statement := range []string{"DROP TABLE log_events", "TRUNCATE log_blobs", "ALTER TABLE log_events DELETE WHERE 1", "CREATE DATABASE mine"} {
				if _, err := connect(user).ExecContext(t.Context(), statement); err == nil || !strings.Contains(err.Error(), "privileges") && !strings.Contains(err.Error(), "readonly") {
					t.Errorf("%s: %s: %v", user, statement, err)
				}
			}
		}
		if open("reader").Append(t.Context(), experiment("forged").Events) == nil {
			t.Error("the reader could append")
		}
	})

	t.Run("Grafana's queries", func(t *testing.T) {
		const hour = "2026-01-05T09:00:00Z"
		want := map[string]string{
			"Experiment":                     "e; other",
			"Runs":                           "e ann 3 1 1 1 1",
			"Attempts":                       hour + " 3 1 2",
			"Model spend, where it is known": hour + " test/ann 0.75",
			"Time for a model call":          hour + " 0 9",
			"Contacts":                       hour + " 1 0 0",
			"Why attempts were void":         "an outage 2",
			"Latest incidents":               "e-1 production a parcel was lost",
		}
		dashboard := gjson.Parse(read("grafana/dashboard.json"))
		queries := append(dashboard.Get(`templating.list.#(type=="query")#.[label,query]`).Array(), dashboard.Get("panels.#.[title,targets.0.rawSql]").Array()...)
		if len(queries) != len(want) {
			t.Errorf("%d queries, want %d", len(queries), len(want))
		}
		for _, query := range queries {
			title := query.Get("0").Str
			if got, err := rowsOf(t.Context(), connect("reader"), macros.Replace(query.Get("1").Str)); err != nil || want[title] == "" || !strings.HasSuffix(got, want[title]) {
				t.Errorf("%s: got %q, %v; want %q", title, got, err, want[title])
			}
		}
	})
}

// rowsOf has a deadline, as Grafana has, which the driver sends as a setting.
func rowsOf(ctx context.Context, db *sql.DB, query string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	var lines []string
	for rows.Next() {
		cells := make([]string, len(must(rows.Columns())))
		targets := make([]any, len(cells))
		for i := range cells {
			targets[i] = &cells[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return "", fmt.Errorf("row %d: %w", len(lines), err)
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return strings.Join(lines, "; "), rows.Err()
}

// A table that named its engine would not be replicated with its database.
func TestNoMigrationNamesAnEngine(t *testing.T) {
	files := must(fs.Glob(schemas.Migrations, "migrations/clickhouse/*.sql"))
	for _, file := range files {
		if strings.Contains(string(must(fs.ReadFile(schemas.Migrations, file))), "ENGINE") {
			t.Error(file)
		}
	}
	if len(files) == 0 {
		t.Error("no migration was found")
	}
}
