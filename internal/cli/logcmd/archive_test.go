package logcmd_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/archive"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

func TestALogMovesToClickHouseAndBackUnchanged(t *testing.T) {
	laptop, team, back := inSQLite(t).with(sample(), awkward()), inClickHouse(t), inSQLite(t)
	there, home := temp(t, "there.jsonl.zst"), temp(t, "home.jsonl.gz")
	contains(t, laptop.fails(0, "export", "-o", there), "Exported 7 runs")
	contains(t, team.out("import", there), "Imported 7 runs", "4 blobs) of e, odd.")
	equal(t, "Imported 0 runs (0 events, 0 blobs) of e, odd; the log had 7 already.\n", team.out("import", there))
	team.out("export", "-o", home)
	back.input = read(t, home)
	back.out("import", "-")

	if !strings.HasPrefix(back.input, "\x1f\x8b") || !strings.HasPrefix(read(t, there), "\x28\xb5\x2f\xfd") {
		t.Error("the archives are not compressed as their names say")
	}
	for _, moved := range []store{team, back} {
		equal(t, laptop.scores(), moved.scores())
		equal(t, laptop.out("verify"), moved.out("verify"))
		equal(t, event.Hash([]byte(laptop.out("export", "-o", "-"))), event.Hash([]byte(moved.out("export", "-o", "-"))))
		contains(t, moved.out("search", "the very end"), "odd-1/1/adapter/4")
	}
}

func TestABlobOfManyLinesSurvives(t *testing.T) {
	b, to := resultstest.New("e"), inSQLite(t)
	b.Run(ann).Add(command("1", "yes", strings.Repeat("y", 7<<20))).Score(1)
	to.input = inSQLite(t).with(b).out("export", "-o", "-")
	contains(t, to.input, `"more":true`)
	to.out("import", "-")
	contains(t, to.out("verify"), "4 blobs")
}

func TestALaterArchiveAddsOnlyWhatIsNew(t *testing.T) {
	from, to := inSQLite(t).with(sample()), inSQLite(t)
	to.input = from.out("export", "-o", "-")
	to.out("import", "-")
	from.out("annotate", "e-1", "--note", "later")
	to.input = from.out("export", "-o", "-")
	contains(t, to.out("import", "-"), "Imported 1 run (1 event, 0 blobs)", "had 5 already")
}

func TestARunThatDiffersFromTheLogsIsNotBlendedIn(t *testing.T) {
	other := resultstest.New("e")
	other.Run(bob).Score(0.1)
	to := inSQLite(t).with(other)
	before := to.csv("SELECT * FROM events WHERE run = 'e-1'")
	to.input = inSQLite(t).with(sample()).out("export", "-o", "-")
	contains(t, to.fails(1, "import", "-"), "not imported: e-1: the log has a different event")
	equal(t, before, to.csv("SELECT * FROM events WHERE run = 'e-1'"))
}

// importReport imports text into a new log, and checks that each run is there whole or is named.
func importReport(t *testing.T, whole store, text string, status int) archive.Report {
	t.Helper()
	to := inSQLite(t)
	to.input = text
	stdout, _ := to.run(status, "import", "-", "--json")
	var report archive.Report
	check(t, json.Unmarshal([]byte(stdout), &report))
	const sizes = "SELECT run, count(*) FROM events WHERE run != '' GROUP BY run"
	got := strings.Fields(to.csv(sizes))[1:]
	for _, line := range strings.Fields(whole.csv(sizes))[1:] {
		run, _, _ := strings.Cut(line, ",")
		named := slices.ContainsFunc(report.Refused, func(r archive.Refusal) bool { return r.Run == run })
		there := slices.ContainsFunc(got, func(g string) bool { return strings.HasPrefix(g, run+",") })
		if named == there || there && !slices.Contains(got, line) {
			t.Errorf("run %s: named %v, in the log %v, of %v", run, named, there, got)
		}
	}
	return report
}

func TestADamagedArchiveGivesItsWholeRunsAndNamesTheRest(t *testing.T) {
	from := inSQLite(t).with(sample())
	text := from.out("export", "-o", "-")
	without := func(pattern string) string {
		return regexp.MustCompile(`(?m)^.*`+pattern+`.*\n`).ReplaceAllString(text, "")
	}
	before := func(mark string) string { return strings.Split(text, mark)[0] }
	packed := temp(t, "a.jsonl.gz")
	from.out("export", "-o", packed)
	for name, c := range map[string]struct{ text, refused, damage string }{
		"cut mid-line":      {before("dropped a table"), "e-3 e-4 e-5 e-6", "cut short"},
		"cut between runs":  {before(`{"v":1,"experiment":"e","plan":"e","run":"e-5"`), "e-5 e-6", "cut short"},
		"no footer":         {without(`"complete"`), "", "cut short"},
		"a line lost":       {without("Free time"), "e-2", ""},
		"an end lost":       {without(`"end":"e-2"`), "e-2", ""},
		"a run lost":        {without(`"(run|end)":"e-4"`), "e-4", ""},
		"a grade edited":    {strings.Replace(text, `"kpi":-200`, `"kpi":200`, 1), "e-4", ""},
		"a line garbled":    {strings.Replace(text, "Free time", "\x00\xff\n\"", 1), "e-2", "cannot be read"},
		"an endless line":   {strings.Replace(text, "Free time", strings.Repeat("x", 17<<20), 1), "e-2", "cannot be read"},
		"a delivery edited": {strings.Replace(text, `"b3ZlcmxheQ=="`, `"b3ZlcmxheA=="`, 1), "e-1 e-2 e-3 e-4", "does not match its hash"},
		"gzip cut":          {read(t, packed)[:len(read(t, packed))-4], "", "cannot be read past line"},
	} {
		t.Run(name, func(t *testing.T) {
			report := importReport(t, from, c.text, 1)
			var refused []string
			for _, refusal := range report.Refused {
				refused = append(refused, refusal.Run)
			}
			equal(t, c.refused, strings.Join(refused, " "))
			contains(t, fmt.Sprint(report.Damage), c.damage)
		})
	}
	t.Run("saved on Windows", func(t *testing.T) { importReport(t, from, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"), 0) })
	t.Run("two joined", func(t *testing.T) { importReport(t, from, text+text, 0) })
}

func TestWhatIsNoArchiveIsRefused(t *testing.T) {
	s := inSQLite(t)
	for content, want := range map[string]string{
		"": "it is empty", "run,score\n": "first line is not the header", "\x1f\x8bjunk": "not an archive",
		`{"archive":"fdegym","version":99,"product":"9.0"}`: "from fdegym 9.0; upgrade",
	} {
		contains(t, s.fails(2, "import", write(t, temp(t, "a.jsonl"), content)), "a.jsonl", want)
	}
	contains(t, s.fails(2, "import", temp(t, "absent")), "no such file")
	contains(t, s.fails(2, "import", t.TempDir()), "meta.json")
}

func TestPrivateScenariosStayOutUnlessAskedFor(t *testing.T) {
	secret := resultstest.Spec("ann", "SECRET/base", "L3")
	secret.Task.Private = true
	b := resultstest.NewPlan("e", event.PlanSubmitted{
		Agents: []event.Agent{ann.Agent}, WorldSeeds: []int64{0}, Repeats: 1,
		Tasks: []event.PlannedTask{{Task: secret.Task, Levels: []string{"L3"}}, {Task: ann.Task, Levels: []string{"L3"}}},
	})
	b.Run(secret).Turn(1).Score(0.5)
	b.Run(ann).Turn(1).Score(1)
	s, to := inSQLite(t).with(b), inSQLite(t)
	for _, format := range []string{"jsonl", "csv", "atif"} {
		lacks(t, exported(t, s, "--format", format), "SECRET", secret.Task.ScenarioHash, `"run":"e-1"`, "e-1/1/adapter")
		contains(t, exported(t, s, "--format", format, "--include-private"), "SECRET")
	}
	var said string
	to.input, said = s.run(0, "export", "-o", "-")
	contains(t, said, "Left out 1 run of private scenarios")
	contains(t, to.input, `{"blob":"`+ann.Task.ScenarioHash)
	to.out("import", "-")
	to.out("verify")
	contains(t, to.out("score", "e", "--json"), `"planned": 1`, `"scored": 1`)
}

// exported returns the text of all the files that an export writes.
func exported(t *testing.T, s store, flags ...string) (text string) {
	t.Helper()
	path := temp(t, "out")
	s.out(append([]string{"export", "-o", path}, flags...)...)
	check(t, filepath.WalkDir(path, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			text += read(t, path)
		}
		return err
	}))
	return text
}

func TestAnOutsideAgentCannotReadItsOwnRunEarly(t *testing.T) {
	outside, b := ann, resultstest.New("e")
	outside.Agent.Kind = event.AgentOutside
	run := b.Run(outside).Ask("ops", 0.0777).Add(event.Incident{Text: "unnoticed"})
	s := inSQLite(t).with(b)
	lacks(t, exported(t, s)+exported(t, s, "--format=csv")+s.out("search", "unnoticed"), "0.0777", "unnoticed")
	run.Score(1)
	s.with(b)
	contains(t, exported(t, s), "0.0777")
	contains(t, s.out("search", "unnoticed"), "e-1")
}

func TestExportOfADamagedLogSaysSo(t *testing.T) {
	s, to, overlay := inSQLite(t).with(sample()), inSQLite(t), event.Hash([]byte("overlay"))
	s.tamper("log_blobs", "", "hash = '"+overlay+"'")
	var said string
	to.input, said = s.run(1, "export", "-o", "-")
	contains(t, said, "missing blob "+overlay)
	contains(t, to.fails(0, "import", "-"), "had lost blob "+overlay)
	equal(t, s.scores(), to.scores())
}

func TestAnArchiveDoesNotMakeDamagedRunsSound(t *testing.T) {
	s := inSQLite(t).with(sample())
	s.tamper("log_events", "data = replace(data, '-200', '200')", "kind = 'graded'")
	s.tamper("log_events", "", "run = 'e-2' AND kind = 'wait'")
	text, said := s.run(1, "export", "-o", "-")
	contains(t, said, "altered event e-4/1/grader.e-1/2", "missing event e-2/1/stakeholder/1")
	refused := importReport(t, s, text, 1).Refused
	if len(refused) != 2 {
		t.Fatalf("refused %v", refused)
	}
	contains(t, fmt.Sprint(refused), "e-2 it was damaged in the exporting log: missing event", "e-4 it was damaged in the exporting log: altered event")

	unmarked := regexp.MustCompile(`,"damaged":"[^"]*"`).ReplaceAllString(text, "")
	contains(t, fmt.Sprint(importReport(t, s, unmarked, 1).Refused), "e-2 a line of it", "e-4 a line of it")

	// With a right digest, the seal alone tells.
	events := regexp.MustCompile(`(?m)^\{"v":1,"experiment":"e","plan":"e","run":"e-2".*$`).FindAllString(text, -1)
	vouched := regexp.MustCompile(`"end":"e-2".*`).ReplaceAllString(text, `"end":"e-2","sha256":"`+event.Hash([]byte(strings.Join(events, "")))+`"}`)
	contains(t, fmt.Sprint(importReport(t, s, vouched, 1).Refused), "e-2 its seal does not hold: missing event e-2/1/stakeholder/1")
}

func TestADataFolderThatAPrivateScenarioSharesIsNamedWhenLeftOut(t *testing.T) {
	const data = "shared data"
	public, secret := ann, resultstest.Spec("ann", "secret/base", "L3")
	public.Task.DataHash, secret.Task.DataHash, secret.Task.Private = event.Hash([]byte(data)), event.Hash([]byte(data)), true
	b := resultstest.NewPlan("e", event.PlanSubmitted{
		Agents: []event.Agent{ann.Agent}, WorldSeeds: []int64{0}, Repeats: 1,
		Tasks: []event.PlannedTask{{Task: secret.Task, Levels: []string{"L3"}}, {Task: public.Task, Levels: []string{"L3"}}},
	})
	b.Run(secret).Score(0.5)
	b.Run(public).Score(1)
	s, to := inSQLite(t).with(b), inSQLite(t)
	log, err := (&app.App{Settings: s.settings}).OpenLog(t.Context())
	check(t, err)
	check(t, errors.Join(log.PutBlob(t.Context(), []byte(data)), log.Close()))

	without, said := s.run(0, "export", "-o", "-")
	to.input = without
	for _, text := range []string{said, to.fails(0, "import", "-")} {
		contains(t, text, "a private scenario shares it", public.Task.DataHash, "not regraded", "--include-private")
	}
	equal(t, "missing blob "+public.Task.DataHash, problems(t, to))

	to.input, said = s.run(0, "export", "--include-private", "-o", "-")
	to.out("import", "-")
	to.out("verify")
	to.input = without
	lacks(t, said+to.fails(0, "import", "-"), "shares it")
}

func TestTheSampleHasTheMeansThatTheManualGives(t *testing.T) {
	s := inSQLite(t)
	s.out("import", "../../../samples/blind-plays.jsonl.zst")
	contains(t, s.out("verify"), "Checked 40 runs")
	groups := gjson.Get(s.scores(), "groups").Array()
	if len(groups) != 2 {
		t.Fatalf("%d groups, want one for each level", len(groups))
	}
	for _, group := range groups {
		contains(t, read(t, "../../../docs/benchmark.md"), fmt.Sprintf("| %s | %.2f |", group.Get("level"), group.Get("score").Float()))
	}
}

func TestARunImportedAloneIsFoundByItsExperiment(t *testing.T) {
	to := inSQLite(t)
	to.input = inSQLite(t).with(sample()).out("export", "--run", "e-1", "-o", "-")
	to.out("import", "-")
	contains(t, to.out("verify", "e"), "Checked 1 run,")
	contains(t, to.scores("e"), `"e-1"`)
	contains(t, to.fails(2, "verify", "other"), `unknown experiment "other"`)
}

func TestExportRefusesWhatCannotBeMeant(t *testing.T) {
	s := inSQLite(t).with(sample())
	earlier := write(t, temp(t, "earlier.csv"), "mine")
	for want, args := range map[string][]string{
		`did you mean "e"`:       {"ee", "-o", earlier},
		`did you mean "e-1"`:     {"--run", "e-1x", "-o", earlier},
		`did you mean "parquet"`: {"--format", "parqet", "-o", earlier},
		`did you mean "runs"`:    {"--view", "run", "-o", earlier},
		"does not fit":           {"--format", "parquet", "-o", earlier},
		"one file holds one":     {"--view", "runs,events", "-o", earlier},
		"holds every grade":      {"--grades", "latest", "-o", "-"},
		"no such grades":         {"--grades", "newest", "-o", earlier},
		"one ATIF file":          {"--format", "atif", "-o", "-"},
		"not a directory":        {"--format", "csv", "-o", filepath.Join(earlier, "tables")},
		"is a SQLite database":   {"-o", filepath.Join(s.settings.Data, "log.db")},
	} {
		contains(t, s.fails(2, append([]string{"export"}, args...)...), want)
	}
	// This one fails after it has begun to write.
	s.tamper("log_events", "blobs = '['", "run = 'e-4' AND kind = 'delivered'")
	contains(t, s.fails(1, "export", "-o", earlier), "damaged")
	equal(t, "mine", read(t, earlier))
	if left, _ := filepath.Glob(earlier + "*"); len(left) != 1 {
		t.Errorf("it left %v", left)
	}
}
