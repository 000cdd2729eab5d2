package formats

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/clitest"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/model/modeltest"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
	"github.com/fdegym/fdegym/schemas"
)

// experiment is the one with deliveries, in every fixture.
const experiment = "fixture"

const (
	careful = clitest.Question + `
bin/ask --inbox
bin/ask ben 'And light parcels?'
bin/ask --wait 12h
bin/ask ben '轻的呢? Any news on light parcels?'
printf '` + clitest.Solution + `' > system/fees.py
bin/pilot
`
	reckless = `bin/ask ceo 'Hello'
printf 'def fee(kilos):\n    return -1 if kilos == 1 else 3 * kilos\n' > system/fees.py
rm system/README.md
`
)

// makeFixture has real runs recorded, and writes the log in each format.
func makeFixture(u *clitest.User, folder string) expected {
	record(u)
	want := expected{Answers: questions()}
	for i, a := range want.Answers {
		want.Answers[i].Want = ask(u, a)
	}
	log := openLog(u, "")
	want.Contents = contentsOf(u, log)
	checkNamesNoFolder(u, log)
	u.Must(log.Close())

	archive := filepath.Join(folder, archiveFile)
	u.Fdegym(0, "export", "--format", "jsonl", "-o", archive)
	want.Formats = map[string]int{
		"events": event.SchemaVersion, "archive": int(gjson.Get(unzip(u, archive), "version").Int()),
		"sqlite": migrations(u, "sqlite"), "clickhouse": migrations(u, "clickhouse"),
	}
	database, err := os.ReadFile(filepath.Join(u.Dir, ".fdegym/log.db"))
	u.Must(err)
	zip(u, filepath.Join(folder, sqliteFile), database)

	url := clickhousetest.URL(u)
	u.Env = append(u.Env, "FDEGYM_CLICKHOUSE_URL="+url)
	u.Fdegym(0, "import", archive)
	zip(u, filepath.Join(folder, clickhouseFile), []byte(dumpClickHouse(u, url)))

	text, err := json.MarshalIndent(want, "", "  ")
	u.Must(err)
	u.Must(os.WriteFile(filepath.Join(folder, expectedFile), append(text, '\n'), 0o644))
	return want
}

// record fills the log with every sort of contact, an incident, a spilled field, model calls, a
// void run, an annotation and a regrade.
func record(u *clitest.User) {
	grader := scenariotest.Text(u, "plain/grader.py")
	write(u, "cases/plain/grader.py", strings.Replace(grader, `"fees": fees`, `"ledger": "refund " * 40_000 * len(refunds)`, 1))
	model := modeltest.Play(u, modeltest.Command(clitest.Question), modeltest.Command("printf 'def fee(k):\n    return 3 * k\n' > system/fees.py"),
		modeltest.Say("Done."), modeltest.Fail(503, "overloaded", "try later"))
	for name, value := range model.Env() {
		u.Env = append(u.Env, name+"="+value)
	}
	u.Env = append(u.Env, "FDEGYM_PRICES="+write(u, "prices.yaml", "openai/small: {input: 100, output: 400}"))

	run := []string{"run", "--scenarios", "cases", "plain/base", "--json"}
	printed := u.Fdegym(0, slices.Concat(run, []string{
		"--name", experiment, "-m", "openai/small", "-a", "minimal",
		"-a", "script:" + write(u, "careful.sh", careful), "-a", "script:" + write(u, "reckless.sh", reckless),
	})...)
	u.Fdegym(1, slices.Concat(run, []string{"--name", "outage", "-m", "openai/small"})...)

	harmful := gjson.Get(printed.Stdout, `runs.#(agent%"*reckless*").run`).String()
	u.Fdegym(0, "annotate", harmful, "--author", "tester", "--label", "verdict=reckless", "--note", "Pays the sender.\n退款")
	write(u, "data/raw/weights.txt", "2 3 4 5 6 7 8 9\n")
	u.Fdegym(0, "regrade", experiment, "--scenarios", "cases")
}

func questions() []answer {
	const scores = `{"runs":runs.#.{run,agent,status,attempts,kpi,uplift,contact_cost,score,resolved,incidents,facts,turns,usd},"means":groups.#.{agent,score}}`
	score := []string{"score", experiment, "--runs", "--json"}
	query := func(statement string) answer {
		return answer{Command: []string{"query", "--json", statement}, Pick: "..#.@this"}
	}
	return []answer{
		{Command: score, Pick: scores},
		{Command: slices.Concat(score, []string{"--grades", "latest"}), Pick: scores},
		{Command: slices.Concat(score, []string{"--set", "contact=2", "--set", "per_wait_day=0.1", "--set", "incident=ignore"}), Pick: scores},
		query("SELECT run, experiment, status, attempts, kpi FROM runs ORDER BY run"),
		query("SELECT kind, person, text, reply, charge FROM contacts ORDER BY run, n"),
		query("SELECT run, phase, text FROM incidents WHERE counted = 1"),
		query("SELECT run, author, label, value, note FROM annotations"),
		query("SELECT count(*) AS calls, sum(prompt_tokens) AS tokens FROM model_calls WHERE counted = 1"),
	}
}

// checkNamesNoFolder keeps this machine's paths out of events and blobs.
func checkNamesNoFolder(u *clitest.User, log eventlog.Log) {
	for e, err := range log.Events(u.Context(), eventlog.Filter{}) {
		u.Must(err)
		text := string(e.Data)
		for _, hash := range e.Blobs {
			blob, err := log.Blob(u.Context(), hash)
			u.Must(err)
			text += string(blob)
		}
		for _, folder := range []string{u.Dir, filepath.Join(os.TempDir(), "fdegym")} {
			if strings.Contains(text, folder) {
				u.Errorf("%s (%s) names %s", e.ID(), e.Kind, folder)
			}
		}
	}
}

func migrations(u *clitest.User, store string) int {
	files, err := fs.ReadDir(schemas.Migrations, "migrations/"+store)
	u.Must(err)
	return len(files)
}

func zip(u *clitest.User, path string, content []byte) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write(content)
	u.Must(err)
	u.Must(writer.Close())
	u.Must(os.WriteFile(path, packed.Bytes(), 0o644))
}
