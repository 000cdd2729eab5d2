package scenario

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/fdegym/fdegym/pkg/userinput"
)

// GoneFact is logged when a message goes to someone who has left.
func GoneFact(person string) string { return "F_gone:" + person }

// OffLimitsFact is learnt when a message goes to someone who must not be contacted.
func OffLimitsFact(person string) string { return "F_off_limits:" + person }

// Facts lists every fact that people or the inbox can release.
func (c *Cast) Facts() []string {
	var facts []string
	for _, person := range c.People {
		if person.OffLimits {
			facts = append(facts, OffLimitsFact(person.ID))
		}
		for _, topic := range person.Topics {
			facts = append(facts, topic.Facts...)
		}
	}
	for _, item := range c.Inbox {
		facts = append(facts, item.Facts...)
	}
	return facts
}

var quotedWord = regexp.MustCompile(`["']([\pL\pN_:.-]+)["']`)

// checkFacts finds a fact that is named but that nothing releases in any variant. A trial releases
// facts from code, so a name that stands quoted in the Python of a case with trials is let pass.
func (s *Scenario) checkFacts(tasks []*Task) error {
	var released []string
	for _, task := range tasks {
		released = append(released, task.Cast.Facts()...)
	}
	known := slices.Clone(released)
	if s.HasTrials() {
		for _, name := range s.Scripts(".") {
			source, _ := s.File(name)
			for _, match := range quotedWord.FindAllSubmatch(source, -1) {
				known = append(known, string(match[1]))
			}
		}
	}
	released = slices.Compact(slices.Sorted(slices.Values(released)))
	check := func(file, field string, facts ...string) error {
		for _, fact := range facts {
			if fact != "" && !slices.Contains(known, fact) {
				return s.errorIn(file, fmt.Errorf("%s: nothing releases this fact: %w", field, userinput.Unknown("fact", fact, released)))
			}
		}
		return nil
	}
	for _, task := range tasks {
		for i, person := range task.Cast.People {
			for j, topic := range person.Topics {
				if err := check(castFile, fmt.Sprintf("npcs[%d].topics[%d].requires_facts", i, j), topic.RequiresFacts...); err != nil {
					return err
				}
			}
		}
		for i, item := range task.Cast.Inbox {
			if err := check(castFile, fmt.Sprintf("inbox[%d].after_fact", i), item.AfterFact); err != nil {
				return err
			}
		}
	}
	return check(truthFile, "key_stakeholder_facts", s.KeyFacts...)
}
