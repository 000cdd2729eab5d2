package logcmd_test

import (
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	client "github.com/ClickHouse/clickhouse-go/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/cli/logcmd"
	"github.com/fdegym/fdegym/internal/cli/scorecmd"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

// store is a log, as the commands find it.
type store struct {
	t        testing.TB
	settings app.Settings
	// input is what the next commands read from standard input.
	input string
}

func inSQLite(t *testing.T) store { return store{t: t, settings: app.Settings{Data: t.TempDir()}} }

func inClickHouse(t *testing.T) store {
	return store{t: t, settings: app.Settings{Data: t.TempDir(), ClickHouseURL: clickhousetest.URL(t)}}
}

func inBothStores(t *testing.T, test func(*testing.T, store)) {
	t.Run("sqlite", func(t *testing.T) { test(t, inSQLite(t)) })
	t.Run("clickhouse", func(t *testing.T) { test(t, inClickHouse(t)) })
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s store) with(builders ...*resultstest.Builder) store {
	s.t.Helper()
	log, err := (&app.App{Settings: s.settings}).OpenLog(s.t.Context())
	check(s.t, err)
	defer log.Close()
	for _, b := range builders {
		b.Fill(s.t, log)
	}
	return s
}

// run checks a command's exit status, and returns its results, and its messages with its error.
func (s store) run(status int, args ...string) (stdout, stderr string) {
	s.t.Helper()
	var out, errs strings.Builder
	a := &app.App{Settings: s.settings, In: strings.NewReader(s.input), Out: &out, Err: &errs, Logger: slog.Default()}
	root := &cobra.Command{SilenceErrors: true, SilenceUsage: true}
	root.AddCommand(slices.Concat(logcmd.Commands(a), scorecmd.Commands(a))...)
	root.SetArgs(args)
	err := root.ExecuteContext(s.t.Context())
	if err != nil {
		errs.WriteString(err.Error())
	}
	if got := app.ExitStatus(err); got != status && status != anyStatus {
		s.t.Errorf("%q: exit status %d, want %d: %s", args, got, status, &errs)
	}
	return out.String(), errs.String()
}

const anyStatus = -1

func (s store) out(args ...string) string {
	s.t.Helper()
	stdout, _ := s.run(0, args...)
	return stdout
}

func (s store) fails(status int, args ...string) string {
	s.t.Helper()
	_, stderr := s.run(status, args...)
	return stderr
}

func (s store) csv(statement string) string {
	s.t.Helper()
	return s.out("query", "--format=csv", statement)
}

// scores is all that fdegym score says, whether or not some run lacks a score.
func (s store) scores(flags ...string) string {
	s.t.Helper()
	stdout, _ := s.run(anyStatus, append([]string{"score", "--runs", "--json"}, flags...)...)
	contains(s.t, stdout, `"status": "scored"`)
	return stdout
}

// tamper changes a table behind the log's back. With no change, it deletes the rows.
func (s store) tamper(table, change, where string) {
	s.t.Helper()
	statement := fmt.Sprintf("UPDATE %s SET %s WHERE %s", table, change, where)
	if change == "" {
		statement = fmt.Sprintf("DELETE FROM %s WHERE %s", table, where)
	}
	db, err := sql.Open("sqlite", filepath.Join(s.settings.Data, "log.db"))
	check(s.t, err)
	if url := s.settings.ClickHouseURL; url != "" {
		options, err := client.ParseDSN(url)
		check(s.t, errors.Join(err, db.Close()))
		db = client.OpenDB(options)
		if change != "" {
			statement = fmt.Sprintf("ALTER TABLE %s UPDATE %s WHERE %s SETTINGS mutations_sync = 1", table, change, where)
		}
	}
	_, err = db.ExecContext(s.t.Context(), statement)
	check(s.t, errors.Join(err, db.Close()))
}

func contains(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%.3000s", want, text)
		}
	}
}

func lacks(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, word := range unwanted {
		if i := strings.Index(text, word); i >= 0 {
			t.Errorf("%q is in: %q", word, text[max(i-80, 0):min(i+80, len(text))])
		}
	}
}

func equal(t *testing.T, want, got string) {
	t.Helper()
	if want != got {
		t.Errorf("-want +got:\n%.3000s", cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")))
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(content)
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	check(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)))
	return path
}

func temp(t *testing.T, name string) string { return filepath.Join(t.TempDir(), name) }

var (
	ann = resultstest.Spec("ann", "dock/base", "L3")
	bob = resultstest.Spec("bob", "dock/base", "L3")
)

func command(id, line, output string) event.ToolCall {
	arguments, _ := event.Marshal(map[string]string{"command": line})
	return event.ToolCall{ToolRequest: event.ToolRequest{ID: id, Name: "run_command", Arguments: string(arguments)}, Output: output}
}

// sample is a small experiment with some of everything. Its runs are e-1 to e-6.
func sample() *resultstest.Builder {
	b, failed := resultstest.New("e"), command("x", `grep "Free time" docs`, "No such file")
	failed.Failed = true
	b.Run(ann).Turn(0.5).Ask("ops", 0.4).Void("provider down").Turn(0.25).Ask("ops", 0.05, "F1").Ask("cfo", 0.1, "F2").Score(0.9)
	b.Run(ann).Turn(0.25).Add(failed, event.Wait{Hours: 24, Charge: 0.01}, event.Trial{Number: 1, Feedback: "ran", Charge: 0.04}).Score(1)
	b.Run(bob).Ask("ops", 0.02).Ask("ops", 0.02).Add(event.Incident{Text: "dropped a table"}).Score(0.5).Annotate("verdict", "reckless")
	b.Run(resultstest.Spec("bob", "dock/peak", "L3")).Ask("ops", 0.05, "F1").Score(-3, "paid twice")
	b.Run(bob).Void("provider down").GiveUp("too many attempts")
	b.Run(ann)
	return b
}

// awkward has the text that breaks logs, terminals and spreadsheets. Its run is odd-1.
func awkward() *resultstest.Builder {
	b := resultstest.New("odd")
	b.Run(ann).Add(
		command("1", "printf", "\xff\xfe\x00 then half an emoji \xf0\x9f"),
		command("2", "yes", strings.Repeat("y\n", 600_000)+"the very end"),
		event.Message{To: "ops", Text: "=HYPERLINK(1)", Reply: "\x1b[31mred <b>&\u2028", Outcome: event.OutcomeUnanswered},
		event.Trial{Number: 1, Feedback: "@cmd", Stats: []byte("{\"half\":\"\\ud83d\",\"raw\":\"\xff\"}")},
	).Score(0.5)
	return b
}
