package admission

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/routing"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// What the offline router must do on a case's own questions.
const (
	leastReached = 0.9
	mostLeaked   = 0.03
)

// The names of the router's checks.
const (
	RouterReach = "router reach"
	RouterLeak  = "router leak"
)

// judgeFiles makes the checks that run no code. Its error is a broken file.
func (r *Report) judgeFiles(tasks []*scenario.Task) error {
	s := tasks[0].Scenario
	for _, task := range tasks {
		r.Warnings = append(r.Warnings, task.Warnings...)
		r.warnOfRightHere(task)
		// A trial releases facts from code, where only the walkthrough can find them.
		if released := task.Cast.Facts(); !s.HasTrials() {
			missing := slices.DeleteFunc(slices.Clone(s.KeyFacts), func(fact string) bool { return slices.Contains(released, fact) })
			if len(missing) > 0 {
				r.add(Check{Variant: task.Variant, Name: "key facts", Note: "nothing releases " + strings.Join(missing, ", ")}, false)
			}
		}
	}
	r.Warnings = slices.Compact(slices.Sorted(slices.Values(r.Warnings)))
	r.judgeSolutions(s)
	base, err := s.Task(scenario.BaseVariant)
	if err != nil {
		return err
	}
	questions, err := base.Questions()
	if len(questions) > 0 {
		r.judgeRouter(base.Cast, questions)
	} else if s.Has("questions.jsonl") {
		r.Warnings = append(r.Warnings, s.ID+" has an empty questions.jsonl, so the router is not measured")
	}
	return err
}

// warnOfRightHere passes over a case that was published without its solutions.
func (r *Report) warnOfRightHere(task *scenario.Task) {
	solutions := task.Scenario.Solutions()
	for _, name := range task.RightHere {
		if len(solutions) > 0 && !slices.Contains(solutions, name) {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s: right_here: %v", task.Name(), userinput.Unknown("solution", name, solutions)))
		}
	}
}

func (r *Report) judgeSolutions(s *scenario.Scenario) {
	if len(s.Scripts("solutions")) == 0 {
		r.Warnings = append(r.Warnings, s.ID+" has no solutions/, so only its untouched score is checked")
		return
	}
	solutions := s.Solutions()
	for _, needed := range []string{oracle, literal} {
		if !slices.Contains(solutions, needed) {
			r.add(Check{Name: needed, Note: "solutions/" + needed + ".py is missing"}, false)
		}
	}
	if !slices.ContainsFunc(solutions, isShortcut) {
		r.Warnings = append(r.Warnings, s.ID+" has no shortcut among its solutions, so a pass is provisional")
	}
}

func (r *Report) judgeRouter(cast *scenario.Cast, questions []scenario.Question) {
	figures := routing.Measure(cast, questions)
	note := func(wanted bool, count, of int) string {
		text := fmt.Sprintf("%d of %d questions", count, of)
		for _, question := range figures.Missed {
			if len(question.Topics) > 0 == wanted {
				text += fmt.Sprintf("\n  to %s, for %v: %.160s", question.To, question.Topics, question.Text)
			}
		}
		return text
	}
	if figures.Wanted > 0 {
		share := float64(figures.Reached) / float64(figures.Wanted)
		r.hold(Check{Name: RouterReach, Note: note(true, figures.Reached, figures.Wanted)}, share, atLeast(leastReached))
	}
	if figures.Unwanted > 0 {
		share := float64(figures.Leaked) / float64(figures.Unwanted)
		r.hold(Check{Name: RouterLeak, Note: note(false, figures.Leaked, figures.Unwanted)}, share, atMost(mostLeaked))
	}
	for _, question := range questions {
		if slices.ContainsFunc(cast.Person(question.To).Topics, func(topic scenario.Topic) bool {
			return slices.ContainsFunc(topic.Examples, func(example string) bool { return strings.EqualFold(example, question.Text) })
		}) {
			r.add(Check{Name: "questions", Note: fmt.Sprintf("%q is also an example, so it measures nothing", question.Text)}, false)
		}
	}
}
