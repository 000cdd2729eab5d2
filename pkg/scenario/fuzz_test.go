package scenario_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

// definitions is the plain case, without its code.
func definitions(t testing.TB) map[string]string {
	files := map[string]string{
		"build_world.py": "", "grader.py": "", "pilot.py": "",
		"walkthrough.json": `{"base": [{"ask": "ana", "text": "The rate?"}, {"wait_hours": 12}, {"inbox": true}, {"pilot": true}]}`,
		"questions.jsonl":  `{"to": "ana", "question": "What is the rate in {{currency}}?", "topics": ["rate"]}` + "\n",
	}
	for _, name := range []string{"engagement.json", "truth.json", "npcs.json", "variants.json", "briefs/L0.md", "briefs/L3.md"} {
		files[name] = scenariotest.Text(t, "plain/"+name)
	}
	return files
}

func tasksOf(t *testing.T, files map[string]string) ([]*scenario.Task, error) {
	tree := filetree.Tree{}
	for name, text := range files {
		tree["cases/plain/"+name] = filetree.File([]byte(text))
	}
	blob, err := tree.Pack()
	if err != nil {
		t.Fatal(err)
	}
	s, err := scenario.Unpack(blob)
	if err != nil {
		return nil, err
	}
	tasks, err := s.Tasks()
	if err == nil {
		_, err = tasks[0].Questions()
	}
	return tasks, err
}

// With any one file replaced, a case is refused with a file's name, or has all that services rely on.
func FuzzCaseFile(f *testing.F) {
	names := []string{"npcs.json", "variants.json", "engagement.json", "truth.json", "walkthrough.json", "questions.jsonl", "briefs/L3.md"}
	for i, name := range names {
		f.Add(uint8(i), definitions(f)[name])
		f.Add(uint8(i), "null")
	}
	f.Add(uint8(0), `{"clock": {"start": "2026-01-05 09:00"}, "npcs": [{"id": "ana", "name": "A", "cost": "0.5", "gone_at": "", "topics": [
		{"id": "rate", "answer": "3", "gate": ["a", "b"], "requires": "(?P<n>a{,2})(?P=n)\\Z", "facts": ["F_rate", "F_minimum"]}]}]}`)
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		files := definitions(t)
		files[names[int(which)%len(names)]] = text
		tasks, err := tasksOf(t, files)
		if err != nil {
			if !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(err.Error(), "plain/"+name+": ") }) &&
				!strings.HasPrefix(err.Error(), "plain/briefs/") {
				t.Fatalf("no file is named in: %v", err)
			}
			return
		}
		if !slices.ContainsFunc(tasks, func(task *scenario.Task) bool { return task.Variant == scenario.BaseVariant }) {
			t.Error("there is no base variant")
		}
		for _, task := range tasks {
			checkUsable(t, task)
		}
	})
}

func checkUsable(t *testing.T, task *scenario.Task) {
	cast := task.Cast
	if !json.Valid(task.Params) || !utf8.ValidString(task.Briefs["L3"]) {
		t.Errorf("%s has the parameters %q and the brief %q", task.Name(), task.Params, task.Briefs["L3"])
	}
	amounts := append([]float64{float64(*cast.Trials.MaxRuns), cast.Trials.Cost[0]}, cast.Trials.Cost...)
	if cast.Clock != nil {
		amounts = append(amounts, *cast.Clock.AskMinutes, cast.Clock.WaitCostPerDay)
	}
	for i := range cast.People {
		person := &cast.People[i]
		if amounts = append(amounts, person.Cost, *person.OverFactor); person.ID == "" || cast.Person(person.ID) != person {
			t.Errorf("person %d cannot be reached as %q", i, person.ID)
		}
		for j := range person.Topics {
			if topic := &person.Topics[j]; person.Topic(topic.ID) != topic || topic.Answer == "" || slices.Contains(topic.Facts, "") {
				t.Errorf("%s has the topic %+v", person.ID, topic)
			}
		}
	}
	for _, amount := range amounts {
		if !(amount >= 0 && amount <= 1e6) {
			t.Errorf("%s has the price or count %v", task.Name(), amount)
		}
	}
	for _, step := range task.Walkthrough {
		if step.Ask != "" && cast.Person(step.Ask) == nil {
			t.Errorf("the walkthrough asks %q, who is not there", step.Ask)
		}
	}
}

// A variant's text reaches a brief and an answer as it is, and cannot break out of a JSON string.
func FuzzPlaceholder(f *testing.F) {
	for _, seed := range []string{"euros", `", "cost": 9, "x": "`, "元\\\n\t\x00\u2028</b>", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		if !utf8.ValidString(value) || strings.Contains(value, "{{") || len(value) > 10<<10 {
			return
		}
		variants, err := json.Marshal(map[string]any{"base": map[string]any{"rate": 3, "limit": 1, "rounding": nil, "currency": value}})
		if err != nil {
			t.Fatal(err)
		}
		files := definitions(t)
		files["variants.json"], files["briefs/L3.md"] = string(variants), "In {{currency}}."
		tasks, err := tasksOf(t, files)
		if err != nil {
			t.Fatal(err)
		}
		brief, answer := tasks[0].Briefs["L3"], tasks[0].Cast.Person("ana").Topic("rate").Answer
		if brief != "In "+value+"." || answer != "It is 3 "+value+" a kilo." {
			t.Errorf("the brief is %q and the answer %q", brief, answer)
		}
	})
}
