package routing

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"text/tabwriter"

	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/scenarios"
)

func must[T any](t testing.TB) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// bundled returns the tasks of each bundled scenario.
func bundled(t testing.TB) (tasks [][]*scenario.Task) {
	catalog := must[*scenario.Catalog](t)(scenario.OpenCatalog(scenarios.Files, nil))
	for _, id := range catalog.IDs() {
		tasks = append(tasks, must[[]*scenario.Task](t)(catalog.Select([]string{id})))
	}
	if len(tasks) == 0 {
		t.Fatal("no scenario is bundled")
	}
	return tasks
}

func TestBundledScenariosMeetTheTargets(t *testing.T) {
	for _, task := range slices.Concat(bundled(t)...) {
		f := Measure(task.Cast, must[[]scenario.Question](t)(task.Questions()))
		if f.Wanted == 0 || f.Unwanted == 0 || 100*f.Reached < 90*f.Wanted || 100*f.Leaked > 3*f.Unwanted {
			t.Errorf("%s: %+v", task.Name(), f)
		}
	}
}

func TestEveryWalkthroughQuestionReachesATopic(t *testing.T) {
	for _, task := range slices.Concat(bundled(t)...) {
		earlier := map[string][]string{}
		for _, step := range task.Walkthrough {
			if step.Ask == "" {
				continue
			}
			if len(WithoutModel(Question{task.Cast, task.Cast.Person(step.Ask), step.Text, earlier[step.Ask]}).Matches) == 0 {
				t.Errorf("%s: %s makes nothing of %q", task.Name(), step.Ask, step.Text)
			}
			earlier[step.Ask] = append(earlier[step.Ask], step.Text)
		}
		if len(earlier) == 0 {
			t.Errorf("%s: its walkthrough asks nothing", task.Name())
		}
	}
}

// edited returns a copy of a cast with a change made to each topic.
func edited(cast scenario.Cast, edit func(*scenario.Topic)) *scenario.Cast {
	cast.People = slices.Clone(cast.People)
	for i := range cast.People {
		topics := slices.Clone(cast.People[i].Topics)
		for j := range topics {
			edit(&topics[j])
		}
		cast.People[i].Topics = topics
	}
	return &cast
}

func (f *Figures) add(more Figures) {
	f.Wanted, f.Reached, f.Unwanted, f.Leaked = f.Wanted+more.Wanted, f.Reached+more.Reached, f.Unwanted+more.Unwanted, f.Leaked+more.Leaked
}

// leaveOneOut asks each topic's nth example of a cast that has no triggers, and none of those examples.
func leaveOneOut(cast *scenario.Cast) (all Figures) {
	for n := 0; ; n++ {
		var questions []scenario.Question
		left := map[string]bool{}
		for _, person := range cast.People {
			for _, topic := range person.Topics {
				if n < len(topic.Examples) {
					left[topic.Examples[n]] = true
					questions = append(questions, scenario.Question{To: person.ID, Text: topic.Examples[n], Topics: []string{topic.ID}})
				}
			}
		}
		if len(questions) == 0 {
			return all
		}
		all.add(Measure(edited(*cast, func(topic *scenario.Topic) {
			topic.Triggers, topic.Examples = nil, slices.DeleteFunc(slices.Clone(topic.Examples), func(example string) bool { return left[example] })
		}), questions))
	}
}

// TestFigures prints what docs/routing.md reports. The frozen set has no floor, and its misses are
// not shown, so that nobody is led to tune on it.
func TestFigures(t *testing.T) {
	table := tabwriter.NewWriter(t.Output(), 0, 0, 2, ' ', 0)
	defer table.Flush()
	share := func(count, of int) string {
		if of == 0 {
			return "-"
		}
		return fmt.Sprintf("%d/%d (%.1f%%)", count, of, 100*float64(count)/float64(of))
	}
	row := func(set, id string, f Figures) {
		fmt.Fprintf(table, "%s\t%s\treach %s\tleak %s\n", set, id, share(f.Reached, f.Wanted), share(f.Leaked, f.Unwanted))
	}
	labelled := func(edit func(*scenario.Topic)) func(*scenario.Task) Figures {
		return func(task *scenario.Task) Figures {
			return Measure(edited(*task.Cast, edit), must[[]scenario.Question](t)(task.Questions()))
		}
	}
	frozen := func(task *scenario.Task) Figures {
		text, err := os.ReadFile(filepath.Join("testdata", "frozen", task.Scenario.ID+".jsonl"))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			t.Fatal(err)
		}
		return Measure(task.Cast, must[[]scenario.Question](t)(task.Cast.ParseQuestions(string(text))))
	}
	all := bundled(t)
	for _, set := range []struct {
		name         string
		leastPercent int
		measure      func(*scenario.Task) Figures
	}{
		{"questions.jsonl", 90, labelled(func(*scenario.Topic) {})},
		{"frozen", 0, frozen},
		{"no triggers", 90, labelled(func(topic *scenario.Topic) { topic.Triggers = nil })},
		{"no triggers or examples", 75, labelled(func(topic *scenario.Topic) { topic.Triggers, topic.Examples = nil, nil })},
		{"examples left out", 70, func(task *scenario.Task) Figures { return leaveOneOut(task.Cast) }},
	} {
		var total Figures
		for _, tasks := range all {
			f := set.measure(tasks[0])
			row(set.name, tasks[0].Scenario.ID, f)
			total.add(f)
		}
		if row(set.name, "all", total); 100*total.Reached < set.leastPercent*total.Wanted {
			t.Errorf("%s: reach has fallen below %d%%", set.name, set.leastPercent)
		}
	}
}
