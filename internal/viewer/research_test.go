package viewer_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/clitest"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

var update = flag.Bool("update", false, "rewrite the OpenAPI description in schemas/openapi")

// rivals are a terse agent and a chatty one, which change places as contact gets dearer.
func rivals() *resultstest.Builder {
	b, random := resultstest.New("rivals"), rand.New(rand.NewPCG(1, 2))
	for task := range 12 {
		name, level := fmt.Sprintf("case%d/v%d", task%3, task/6), []string{"L0", "L3"}[task/3%2]
		b.Run(resultstest.Spec("terse", name, level)).Simulate(random, resultstest.Habits{Skill: 0.6, Messages: 2, Turns: 3})
		b.Run(resultstest.Spec("chatty", name, level)).Simulate(random, resultstest.Habits{Skill: 0.9, Messages: 12, Turns: 3})
	}
	return b
}

func TestTheAPIAnswersAsTheCommandsDo(t *testing.T) {
	u := clitest.New(t, nil)
	fill(u, rivals())
	c := view(u).stranger()
	weights := filepath.Join(u.Dir, "weights.json")
	u.Must(os.WriteFile(weights, []byte(c.get("/weights?set=contact=2&set=incident=zero")), 0o644))
	for path, args := range map[string][]string{
		"/scores?set=contact=2&set=incident=zero":               {"score", "--weights", weights},
		"/scores?where=level=L3&by=scenario&interval=scenarios": {"score", "-l", "L3", "--by", "scenario", "--interval", "scenarios"},
		"/sweep?vary=contact=0:3:0.5&preset=paper&common=true":  {"sweep", "--vary", "contact=0:3:0.5", "--preset", "paper", "--common"},
	} {
		u.JSON(c.get(path), "@this", gjson.Get(u.Fdegym(0, append(args, "--json")...).Stdout, "@ugly").Raw)
	}
	for _, name := range []string{"ladder", "discovery", "matrix", "points"} {
		u.JSON(c.get("/analyses"), name, gjson.Get(u.Fdegym(0, "analyze", name, "--json").Stdout, "rows|@ugly").Raw)
	}
	u.JSON(c.get("/analyses"), "spend.#.[agent,score,usd]", gjson.Get(u.Fdegym(0, "analyze", "effort", "--json").Stdout, "rows.#.[agent,score,usd.mean]").Raw)
	for path, cause := range map[string]string{
		"/scores?set=contact=-1": "contact", "/scores?where=agent=nobody": "nobody", "/scores?colour=red": "colour",
		"/runs?sort=height": "sort", "/runs?limit=100000": "limit", "/sweep?vary=contact=0:1e9:1": "contact",
	} {
		u.Contains(c.api(422, "GET", path, ""), cause)
	}
}

func TestRunsAreListedShownSearchedAndAnnotated(t *testing.T) {
	u := clitest.New(t, nil)
	b := resultstest.New("e")
	b.Run(resultstest.Spec("ann", "dock/base", "L3")).Ask("ops", 0.5).Void("provider down").Ask("ops", 0.05, "F1").Ask("ops", 0.02, "F1", "F2").Score(0.9)
	b.Run(resultstest.Spec("bob", "dock/base", "L3")).Add(event.ToolCall{Output: "a needle here"}).Score(0.5, "flood")
	b.Run(resultstest.Spec("bob", "dock/late", "L3"))
	fill(u, b)
	c := view(u).stranger()
	for query, want := range map[string]string{
		"sort=score": `["e-2","e-1","e-3"]`, "sort=-score": `["e-1","e-2","e-3"]`, "outcome=incident": `["e-2"]`,
		"outcome=informed": `["e-1"]`, "q=LATE+bob": `["e-3"]`, "offset=1&limit=1": `["e-2"]`, "offset=9": `[]`,
	} {
		u.JSON(c.get("/runs?"+query), "runs.#.run", want)
	}
	u.JSON(c.get("/runs/e-1?set=contact=2"), "arithmetic.[measured,contact_cost,score]", "[0.9,0.14,0.76]")
	timeline := c.get("/runs/e-1/events?kind=message")
	u.JSON(timeline, "[attempt,events.#.price,events.#.won.#.id,progress.#.cost,progress.#.coverage]", `[2,[0.05,0.02],[["F1"],["F2"]],[0.05,0.07],[0.5,1]]`)
	u.JSON(c.get("/runs/e-1/events?kind=message&attempt=1"), "events.#.price", "[0.5]")
	second := gjson.Get(timeline, "events.1.id").String()
	u.JSON(c.get("/runs/e-1/events?kind=message&limit=1&event="+second), "[offset,total]", "[1,2]")
	u.JSON(c.get("/search?q=NEEDLE"), "matches.#.run", `["e-2"]`)
	u.JSON(c.get("/search?q=needle&where=agent=ann"), "matches", `[]`)
	c.api(404, "GET", "/runs/nobody", "")

	u.Contains(c.api(422, "POST", "/runs/e-1/annotations", `{"value": "yes"}`), "no label")
	c.post("/runs/e-1/annotations", `{"event": "`+second+`", "label": "Bundled"}`)
	u.JSON(c.get("/runs?where=label.bundled"), "runs.#.run", `["e-1"]`)
	u.Contains(u.Fdegym(0, "show", "e-1").Stdout, "owner: bundled (on "+second)
}

func TestTheOpenAPIFileIsWhatTheDashboardDescribes(t *testing.T) {
	const path = "../../schemas/openapi/dashboard.json"
	u := clitest.New(t, nil)
	described, _ := view(u).stranger().expect(200, "GET", "/openapi.json", "")
	var served bytes.Buffer
	u.Must(json.Indent(&served, []byte(described), "", "  "))
	if served.WriteByte('\n'); *update {
		u.Must(os.WriteFile(path, served.Bytes(), 0o644))
	}
	stored, err := os.ReadFile(path)
	u.Must(err)
	if diff := cmp.Diff(string(stored), served.String()); diff != "" {
		t.Errorf("run this test with -update:\n%s", diff)
	}
}

func TestARunImportedAloneIsListedUnderItsExperiment(t *testing.T) {
	u := clitest.New(t, nil)
	runPest(u, "theirs")
	run := gjson.Get(u.Fdegym(0, "score", "--runs", "--json").Stdout, "runs.0.run").Str
	u.Fdegym(0, "export", "--run", run, "-o", "one.jsonl")
	u.Must(os.RemoveAll(filepath.Join(u.Dir, ".fdegym")))
	u.Fdegym(0, "import", "one.jsonl")
	runPest(u, "ours")

	u.JSON(u.Fdegym(0, "status", "--json").Stdout, "#.[experiment,scored]", `[["theirs",1],["ours",1]]`)
	u.JSON(u.Fdegym(0, "status", "theirs", "--json").Stdout, "#.state", `["imported"]`)
	u.Contains(u.Fdegym(2, "resume", "theirs").Stderr, "without their plan")
	u.Contains(u.Fdegym(0, "cancel", "theirs").Stdout, "nothing running")
	u.Contains(u.Fdegym(2, "run", "--scenarios", "cases", "plain/base", "-a", "idle", "--name", "theirs").Stderr, "theirs exists")
	view(u).stranger().await("/overview", "experiments.#.[name,scored]", `[["ours",1],["theirs",1]]`)
}
