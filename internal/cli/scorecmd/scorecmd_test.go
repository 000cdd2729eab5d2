package scorecmd_test

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/cli/scorecmd"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

// folder is a data folder with a log in it.
type folder struct {
	t    *testing.T
	path string
}

func newFolder(t *testing.T, b *resultstest.Builder) folder {
	f := folder{t, t.TempDir()}
	log, err := (&app.App{Settings: app.Settings{Data: f.path}}).OpenLog(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	b.Fill(t, log)
	return f
}

func execute(ctx context.Context, a *app.App, line string) error {
	root := &cobra.Command{SilenceErrors: true, SilenceUsage: true}
	root.AddCommand(scorecmd.Commands(a)...)
	root.SetArgs(strings.Fields(line))
	return root.ExecuteContext(ctx)
}

// run checks a command's exit status, and returns what it printed, with its error after the warnings.
func (f folder) run(status int, line string) (stdout, stderr string) {
	f.t.Helper()
	var out, errs strings.Builder
	err := execute(f.t.Context(), &app.App{Settings: app.Settings{Data: f.path}, Out: &out, Err: &errs}, line)
	if got := app.ExitStatus(err); got != status {
		f.t.Errorf("%s: exit status %d, want %d: %v", line, got, status, err)
	}
	if err != nil {
		errs.WriteString(err.Error())
	}
	return out.String(), errs.String()
}

func (f folder) out(line string) string {
	f.t.Helper()
	stdout, _ := f.run(0, line)
	return stdout
}

var spaces = regexp.MustCompile(` +`)

// contains takes any run of spaces as one.
func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(spaces.ReplaceAllString(text, " "), want) {
			t.Errorf("no %q in:\n%.4000s", want, text)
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

var alice = resultstest.Spec("alice", "dock/base", "L3")

func TestScoreAsJSON(t *testing.T) {
	b := resultstest.New("exp")
	b.Run(alice).Turn(0.5).Ask("ana", 0.1, "F1").Score(0.9)
	b.Run(alice)
	f := newFolder(t, b)
	stdout, _ := f.run(1, "score --json --runs")
	var result struct {
		Weights      map[string]any
		Groups, Runs []map[string]any
	}
	if err := json.Unmarshal([]byte(stdout), &result); err != nil {
		t.Fatal(err)
	}
	const runKeys = "run experiment agent scenario variant level repeat world_seed status attempts kpi uplift contact_cost score resolved incidents facts key_fact_coverage turns usd"
	for _, c := range []struct {
		object     map[string]any
		keys, want string
	}{
		{result.Weights, "contact incident floor", `[1,"cap",-1]`},
		{
			result.Groups[0], "agent level tasks planned scored score ci95 uplift contact_cost resolved negative key_fact_coverage usd",
			`["alice","L3",1,2,1,0.8,[0.8,0.8],0.9,0.1,1,0,0.5,0.5]`,
		},
		{result.Runs[0], runKeys, `["exp-1","exp","alice","dock","base","L3",1,0,"scored",1,190,0.9,0.1,0.8,true,[],["F1"],0.5,1,0.5]`},
		{result.Runs[1], runKeys, `["exp-2","exp","alice","dock","base","L3",1,0,"pending",0,null,null,null,null,false,[],[],null,null,0]`},
	} {
		var values []any
		for key := range strings.FieldsSeq(c.keys) {
			value, present := c.object[key]
			if !present {
				t.Errorf("no %s", key)
			}
			values = append(values, value)
		}
		if got, err := json.Marshal(values); err != nil || string(got) != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
	stdout, _ = f.run(1, "score --json")
	lacks(t, stdout, `"runs"`)
}

func TestMostlyFailedRunsAreMarkedAndNotRanked(t *testing.T) {
	b := resultstest.New("exp")
	b.Run(alice).Score(1)
	for range 9 {
		b.Run(alice).Void("HTTP 503").GiveUp("HTTP 503")
	}
	b.Run(resultstest.Spec("bob", "dock/base", "L3")).Score(0.1)
	stdout, stderr := newFolder(t, b).run(1, "score")
	contains(t, stdout, " 1 bob L3 0.100", " – alice L3 1.000", " 1/10 incomplete")
	contains(t, stderr, "no score for 9 of 11 planned runs", "exp-2 (alice on dock/base) is void: HTTP 503")
}

func TestACrashedGraderVoidsTheRunWithItsReason(t *testing.T) {
	b := resultstest.New("exp")
	b.Run(alice).Deliver(event.EndFinished).Grade(event.GradingFailed{Error: "kpi is NaN"}).GiveUp("grading failed: kpi is NaN")
	f := newFolder(t, b)
	stdout, _ := f.run(1, "score --runs")
	contains(t, stdout, "void 1 – – –", "grading failed: kpi is NaN")
	contains(t, f.out("show exp-1"), "a grading fails", "void grading failed: kpi is NaN")
}

func TestWeightsLeaveNoTrace(t *testing.T) {
	f := newFolder(t, varied("agent"))
	file := filepath.Join(t.TempDir(), "b.yaml")
	if err := os.WriteFile(file, []byte("contact: 5\nwait: 0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	const withA = "score --json --runs --set person.sponsor=2"
	first := f.out(withA)
	contains(t, f.out("score --set contact=3 --preset paper --weights "+file), "change", "Weights: contact=3 unanswered=0 wait=0. They reprice")
	if f.out(withA) != first {
		t.Error("the same weights gave another result")
	}
}

func TestMixedGradesDrawAWarning(t *testing.T) {
	b := resultstest.New("exp")
	b.Run(alice).Score(0.2).Grade(event.Graded{KPI: 0.6, Reference: 1, ScenarioHash: "beef01"})
	b.Run(alice).Score(0.4)
	f := newFolder(t, b)
	stdout, stderr := f.run(0, "score")
	contains(t, stdout, "L3 0.300")
	lacks(t, stderr, "warning")
	stdout, stderr = f.run(0, "score --grades latest")
	contains(t, stdout, "L3 0.500", "Grades: latest")
	contains(t, stderr, "warning: grades of dock come from different scenario hashes", "beef01")
	stdout, stderr = f.run(1, "score --grades beef")
	contains(t, stdout, "L3 0.600", "1/2 incomplete")
	lacks(t, stderr, "warning")
}

func TestMarks(t *testing.T) {
	b := resultstest.New("exp")
	for _, kind := range []string{event.AgentSolution, event.AgentOutside, event.AgentScript} {
		spec := resultstest.Spec(kind, "dock/base", "L3")
		if spec.Agent.Kind = kind; kind == event.AgentScript {
			spec.Sandbox = "none"
		}
		b.Run(spec).Score(1)
	}
	f := newFolder(t, b)
	for _, line := range []string{"score", "analyze points", "analyze matrix", "analyze run-points", "sweep", "report -o -"} {
		contains(t, f.out(line), "reference", "outside", "no sandbox")
	}
	contains(t, f.out("score"), " – solution L3", "1/1 reference", "1/1 outside", "1/1 no sandbox")
}

func TestDisclosedCostsAreNamed(t *testing.T) {
	b := resultstest.New("exp")
	for i, disclosed := range []string{"", event.DiscloseHint, event.DisclosePrices} {
		spec := alice
		spec.DiscloseCosts = disclosed
		b.Run(spec).Score(0.1 * float64(i+1))
	}
	f := newFolder(t, b)
	contains(t, f.out("score"), "1/1 cost hint", "1/1 prices shown", "prices shown: ran with --disclose-costs prices")
	contains(t, f.out("score --pool"), "3/3 mixed disclosure")
	contains(t, f.out("score --pool --by disclose_costs"), "alice L3 none 0.100", "alice L3 hint 0.200", "alice L3 prices 0.300")

	var result struct{ Groups, Runs []map[string]any }
	if err := json.Unmarshal([]byte(f.out("score --json --runs --where disclose_costs=hint")), &result); err != nil {
		t.Fatal(err)
	}
	if len(result.Runs) != 1 || result.Runs[0]["disclose_costs"] != "hint" || result.Groups[0]["disclose_costs"] != "hint" {
		t.Fatalf("got %v", result)
	}
	config := fmt.Sprint(result.Runs[0]["config"])
	contains(t, f.out("score --pool --by config"), "alice L3 "+config+" 0.200")
	contains(t, f.out("score --pool --where config="+config), "alice L3 0.200", "1/1 cost hint")
}

func TestOneScenarioGivesNoIntervalAndNoVerdict(t *testing.T) {
	b := resultstest.New("exp")
	for _, level := range []string{"L0", "L3"} {
		for i, task := range []string{"dock/base", "dock/late"} {
			b.Run(resultstest.Spec("alice", task, level)).Ask("ana", 0.2).Score(0.9 + 0.1*float64(i))
			b.Run(resultstest.Spec("bob", task, level)).Score(0.5)
		}
	}
	f, interval := newFolder(t, b), regexp.MustCompile(`\[-?\d\.\d{3}, `)
	for _, line := range []string{"compare alice bob", "score", "sweep", "sweep --crossings", "analyze ladder", "analyze ensemble", "report -o -"} {
		byTask, byScenario := f.out(line), f.out(line+" --interval scenarios")
		if !interval.MatchString(byTask) || interval.MatchString(byScenario) {
			t.Errorf("%s by task:\n%.2000s\nby scenario:\n%.2000s", line, byTask, byScenario)
		}
		lacks(t, byScenario, "favours")
	}
	contains(t, f.out("compare alice bob --interval scenarios"), "One scenario gives no interval.")
	contains(t, f.out("compare alice bob --interval scenarios --json"), `"units": 1`)
	lacks(t, f.out("sweep --interval scenarios"), "100%")
}

func TestUnknownLossesDrawAWarning(t *testing.T) {
	imported := alice
	imported.Task.KeyFacts = nil
	b := resultstest.New("exp")
	b.Run(imported).Add(event.Message{To: "ana", Outcome: event.OutcomeAnswered, Charge: 0.1}).Score(1)
	b.Run(resultstest.Spec("bob", "dock/base", "L3")).Ask("ana", 0.1, "F1").Score(1)
	f := newFolder(t, b)
	for _, line := range []string{"analyze points --json", "analyze run-points --json", "report -o -"} {
		contains(t, f.out(line), "key messages are unknown for 1 of", "surcharges are unknown for 1 of")
	}
	_, stderr := f.run(0, "analyze points")
	contains(t, stderr, "warning: key messages are unknown")
	for _, line := range []string{"analyze points -a bob", "score"} {
		_, stderr = f.run(0, line)
		lacks(t, stderr, "unknown")
	}
}

func TestBadInput(t *testing.T) {
	f := newFolder(t, varied("alice"))
	for line, want := range map[string]string{
		"score epx":                       `unknown experiment "epx"; did you mean "exp"?`,
		"score --set contcat=2":           `did you mean "contact"?`,
		"score --set contact":             "is not key=value",
		"score --set contact=NaN":         "not a finite number",
		"score --preset papr":             `did you mean "paper"?`,
		"score --weights missing.yaml":    "missing.yaml",
		"score --by sectors":              `did you mean "sector"?`,
		"score -l L5":                     "unknown level",
		"score --grades newest":           "no such grades",
		"score --interval runs":           "tasks, scenarios",
		"score --resamples 999999999":     "not between",
		"score --pass-k -1":               "1 or more",
		"show exp-100":                    `did you mean "exp-10"?`,
		"compare alice0 alcie1":           `did you mean "alice1"?`,
		"compare alice0 alice0":           "named twice",
		"sweep --vary contact=1:2":        "write key=from:to:step",
		"report --vary incident=cap,zero": "a weight that is a number",
	} {
		stdout, stderr := f.run(2, line)
		contains(t, stderr, want)
		if stdout != "" {
			t.Errorf("%s printed %s", line, stdout)
		}
	}
	_, stderr := newFolder(t, resultstest.New("exp")).run(1, "score")
	contains(t, stderr, "the log holds no runs")
}

// varied has two agents, at two levels, on a public and a private scenario.
func varied(name string) *resultstest.Builder {
	b, random := resultstest.New("exp"), rand.New(rand.NewPCG(1, 1))
	for i := range 16 {
		scenario := []string{"dock", "vault"}[i/4%2]
		spec := resultstest.Spec(fmt.Sprint(name, i%2), fmt.Sprint(scenario, "/v", i/8), []string{"L0", "L3"}[i/2%2])
		spec.Task.Private, spec.Task.KeyFacts = scenario == "vault", []string{"F_" + scenario}
		run := b.Run(spec)
		for range 2 {
			run.Add(event.Message{To: name, Text: name + " asks in " + scenario, Outcome: event.OutcomeUnanswered})
		}
		run.Simulate(random, resultstest.Habits{Skill: 0.1 + 0.8*float64(i%2), Messages: 1 + 8*(i%2), Turns: 2})
	}
	return b
}

func TestEveryResultInEveryFormat(t *testing.T) {
	const hostile = "=\x1b[2J<script>"
	f := newFolder(t, varied(hostile))
	lines := []string{"score", "score --runs --by sector", "sweep", "sweep --crossings --vary contact=0:40:2 --vary wait=0,1", "compare " + hostile + "0 " + hostile + "1"}
	for _, command := range scorecmd.Commands(nil) {
		for _, name := range command.ValidArgs {
			lines = append(lines, command.Name()+" "+name)
		}
	}
	for _, line := range lines {
		contains(t, f.out(line+" --json --seed 7"), `"weights": {`, `"grades": "original"`, `"bootstrap_seed": 7`, `"version": "`)
		lacks(t, f.out(line), "\x1b", "NaN", "<nil>", "%!")
		lacks(t, f.out(line+" --format markdown"), "\x1b", "<script>")
		records, err := csv.NewReader(strings.NewReader(f.out(line + " --format csv"))).ReadAll()
		if err != nil || len(records) < 2 {
			t.Errorf("%s: %d CSV records, %v", line, len(records), err)
		}
		lacks(t, fmt.Sprintf("%q", records), `"=`)
	}
	lacks(t, f.out("show exp-1 --full"), "\x1b")
	lacks(t, f.out("report -o -"), "\x1b", "<script")
}

func TestReport(t *testing.T) {
	f := newFolder(t, varied("agent"))
	path := filepath.Join(t.TempDir(), "out.html")
	f.out("report --seed 7 --set contact=2 -o " + path)
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	contains(t, string(page), "seed 7", "contact=2", "<dd>original", "<dd>fdegym ", "<polyline", "F_dock", "agent asks in dock", "private scenarios are left out")
	for _, id := range strings.Fields("scores points weights head-to-head ladder discovery bands matrix effort questions basis") {
		contains(t, string(page), `<section id="`+id+`">`)
	}
	lacks(t, string(page), "F_vault", "asks in vault", "http:", "https:", " src=", "url(", "ZgotmplZ", "NaN")
	contains(t, f.out("report --include-private -o -"), "F_vault", "agent asks in vault")
}

func TestAReportNeverReplacesTheLog(t *testing.T) {
	f := newFolder(t, varied("agent"))
	before := f.out("score")
	_, stderr := f.run(2, "report -o "+filepath.Join(f.path, "log.db"))
	contains(t, stderr, "log.db is a SQLite database")
	if after := f.out("score"); after != before {
		t.Errorf("the scores became:\n%s", after)
	}
}

func TestReportOfRunsWithNoScore(t *testing.T) {
	b := resultstest.New("exp")
	b.Run(alice)
	page, _ := newFolder(t, b).run(1, "report -o -")
	contains(t, page, "0 of 1", "</html>")
	lacks(t, page, "NaN")
}
