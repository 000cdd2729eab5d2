package analysis_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type fixture struct {
	*resultstest.Builder
	t *testing.T
}

func newFixture(t *testing.T) fixture { return fixture{resultstest.New("exp"), t} }

func (f fixture) run(agent, task string) *resultstest.Run { return f.runAt(agent, task, "L3") }

func (f fixture) runAt(agent, task, level string) *resultstest.Run {
	spec := resultstest.Spec(agent, task, level)
	if agent == event.AgentWalkthrough {
		spec.Agent.Kind = agent
	}
	return f.Run(spec)
}

func (f fixture) set() *results.Set {
	return must(results.Load(f.t.Context(), f.Open(f.t), results.Selection{}))
}

func (f fixture) study(changes ...func(*analysis.Options)) *analysis.Study {
	options := analysis.Defaults()
	for _, change := range changes {
		change(&options)
	}
	return must(analysis.New(f.set(), options))
}

func (f fixture) groups(layout analysis.Layout, changes ...func(*analysis.Options)) []analysis.Standing {
	return must(f.study(changes...).Scoreboard(layout)).Groups
}

func weight(assignment string) func(*analysis.Options) {
	return func(o *analysis.Options) { must(0, o.Weights.Assign(assignment)) }
}

// expect compares some fields of each row, as JSON has them. A dot leads into an object.
func expect(t *testing.T, rows any, fields string, want ...string) {
	t.Helper()
	var decoded []any
	must(0, json.Unmarshal(must(json.Marshal(rows)), &decoded))
	var got []string
	for _, row := range decoded {
		var values []string
		for path := range strings.FieldsSeq(fields) {
			value := row
			for key := range strings.SplitSeq(path, ".") {
				if object, isObject := value.(map[string]any); isObject {
					if value, isObject = object[key]; !isObject {
						t.Fatalf("no %s in %v", key, object)
					}
				}
			}
			values = append(values, strings.ReplaceAll(fmt.Sprint(value), "<nil>", "null"))
		}
		got = append(got, strings.Join(values, " "))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("%s:\n%s\nwant:\n%s", fields, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestMeansAreOverRepeatsThenTasks(t *testing.T) {
	f := newFixture(t)
	f.run("a", "dock/base").Ask("ana", 0.1, "F1", "F2").Score(1)
	f.run("a", "dock/base").Ask("ana", 0.1, "F1").Score(0.8)
	f.run("a", "dock/base").Ask("ana", 0.1).Turn(2).Score(0.9)
	f.run("a", "dock/late").Ask("ana", 0.2).Score(-3)
	// The mean is 0.8, but one repeat had an incident.
	f.run("a", "desk/base").Score(1.6)
	f.run("a", "desk/base").Deliver(event.EndMaxTime).Grade(event.Graded{KPI: 1, Reference: 1, Incidents: []string{"lost rows"}})
	// Tasks: 0.8, −1.2 and 0.8. One resample in 27 holds the worst of them alone.
	expect(t, f.groups(analysis.Layout{}), "tasks score ci95 uplift contact_cost resolved negative incidents hit_limit key_fact_coverage usd pass_k",
		"3 0.133333333 [-1.2 0.8] 0.233333333 0.1 1 1 1 1 0.166666667 2 0.388888889")
	expect(t, f.groups(analysis.Layout{By: []string{"Scenario", "level", "AGENT"}}), "by.scenario score rank", "desk 0.8 1", "dock -0.2 1")
	expect(t, f.groups(analysis.Layout{By: []string{"task"}, K: 2}), "by.task pass_k", "desk/base 0", "dock/base 0.333333333", "dock/late null")
	expect(t, f.study().Matrix(), "scenarios.desk scenarios.dock", "0.8 -0.2")
	expect(t, f.study().Bands(), "bands", "[1 0 0 0 2]")
}

func TestIntervalsCanResampleWholeScenarios(t *testing.T) {
	f := newFixture(t)
	for variant := range 10 {
		f.run("a", fmt.Sprint("dock/v", variant)).Score(1)
		f.run("a", fmt.Sprint("desk/v", variant)).Score(0)
	}
	// B(20, 0.5): F(5) = 0.021, F(6) = 0.058. Two scenarios are both the same one half of the time.
	many := func(o *analysis.Options) { o.Resamples = analysis.MaxResamples }
	expect(t, f.groups(analysis.Layout{}, many), "ci95", "[0.3 0.7]")
	expect(t, f.groups(analysis.Layout{}, func(o *analysis.Options) { o.Unit = analysis.Scenarios }), "ci95", "[0 1]")
	lone := f.study(func(o *analysis.Options) { o.Unit, o.Where = analysis.Scenarios, []string{"scenario=dock"} })
	if warnings := lone.Basis.Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], "only one scenario") {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestRanksAndTheirChange(t *testing.T) {
	f := newFixture(t)
	f.run("chatty", "dock/base").Ask("ana", 0.3).Score(1)
	f.run("quiet", "dock/base").Score(0.6)
	f.run("twin", "dock/base").Ask("ana", 0.1).Score(0.7)
	f.run("walkthrough", "dock/base").Score(1)
	f.run("absent", "dock/base")
	expect(t, f.groups(analysis.Layout{}), "agent rank score ci95",
		"chatty 1 0.7 [0.7 0.7]", "quiet 2 0.6 [0.6 0.6]", "twin 2 0.6 [0.6 0.6]", "absent null null null", "walkthrough null 1 [1 1]")
	expect(t, f.groups(analysis.Layout{}, weight("contact=2")), "agent rank change.score change.rank",
		"quiet 1 0 1", "twin 2 -0.1 0", "chatty 3 -0.3 -2", "absent null null null", "walkthrough null 0 null")
}

func TestConfigurationsAreNeverPooledUnasked(t *testing.T) {
	f := newFixture(t)
	spec := resultstest.Spec("a", "dock/base", "L3")
	f.Run(spec).Score(0.3)
	spec.RouterModel = "openai/router"
	f.Run(spec).Score(0.2)
	spec.Agent.Limits.Turns = 5
	f.Run(spec).Score(0.1)
	expect(t, f.groups(analysis.Layout{}, func(o *analysis.Options) { o.Where = []string{"agent=a"} }), "score", "0.3", "0.2", "0.1")
	pool := func(o *analysis.Options) { o.Pool = true }
	expect(t, f.groups(analysis.Layout{}, pool), "agent score", "a 0.2")
	if warnings := f.study(pool).Basis.Warnings; len(warnings) != 1 || !strings.HasPrefix(warnings[0], "a pools different") {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestFilters(t *testing.T) {
	f := newFixture(t)
	f.run("openai/a", "dock/base").Score(1).Annotate("cause", "misread")
	f.run("openai/a", "dock/late").Score(0).Annotate("cause", "misread").Annotate("cause", "gave up")
	f.runAt("b,c", "desk/base", "L0").Score(0)
	set := f.set()
	for conditions, want := range map[string]string{
		"task=dock": "exp-1 exp-2", "task=*/base": "exp-1 exp-3", "agent=open*": "exp-1 exp-2", "agent=b,c": "exp-3",
		"level=l0,L3;variant!=late": "exp-1 exp-3", "label.cause": "exp-1 exp-2", "label.cause=misread": "exp-1", "label.cause!=*": "exp-3",
		"scenario=docks": `did you mean "dock"?`, "sectr=x": `did you mean "sector"?`, "label.case": `did you mean "cause"?`,
		"level": "write level=VALUE", "level=L0;task=dock": "no run has level=L0 and task=dock",
	} {
		options := analysis.Defaults()
		options.Where = strings.Split(conditions, ";")
		study, err := analysis.New(set, options)
		if strings.HasPrefix(want, "exp-") && err == nil {
			expect(t, study.RunScores(), "run", strings.Fields(want)...)
		} else if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", conditions, err, want)
		}
	}
	expect(t, f.groups(analysis.Layout{By: []string{"label.cause"}}), "level by score", "L0 map[label.cause:] 0", "L3 map[label.cause:gave up] 0", "L3 map[label.cause:misread] 1")
}

func TestCommonTasksMakeGroupsComparable(t *testing.T) {
	f := newFixture(t)
	f.run("a", "dock/base").Score(0.2)
	f.run("a", "dock/late").Score(1)
	f.run("b", "dock/base").Score(0.4)
	f.run("c", "dock/base").Score(0.3)
	f.run("c", "dock/late").Void("503").GiveUp("503")
	if warnings := f.study().Basis.Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], "ran different tasks") {
		t.Errorf("warnings: %q", warnings)
	}
	expect(t, f.groups(analysis.Layout{}, func(o *analysis.Options) { o.Common = true }), "agent rank score", "b 1 0.4", "c 2 0.3", "a 3 0.2")
}

func TestWeightsThatCannotApplyAreNamed(t *testing.T) {
	f := newFixture(t)
	f.run("a", "dock/base").Add(event.Message{To: "ana", Charge: 0.1}, event.Wait{Charge: 0.1}, event.ModelCall{Purpose: event.PurposeAgent}).Score(1)
	for assignment, want := range map[string]string{
		"contact=2": "", "person.dock.ana=2": "", "surcharge=0": "surcharge cannot be applied to 1 of", "per_wait_day=1": "how long they waited",
		"person.anna=2": "person.anna changes nothing",
	} {
		if got := strings.Join(f.study(weight(assignment)).Basis.Warnings, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q", assignment, got)
		}
	}
	expect(t, f.groups(analysis.Layout{}, weight("per_usd=1")), "score scored rank usd", "null 0 null null")
}
