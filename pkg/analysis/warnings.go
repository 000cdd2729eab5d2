package analysis

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/results"
)

func (s *Study) warnings() []string {
	return append([]string{}, slices.Concat(s.mixedHashes(), s.mixedConfigs(), s.unevenTasks(), s.loneScenarios(), s.unappliedWeights())...)
}

// several maps keys to the distinct values seen with each.
type several map[string][]string

func (s several) add(key, value string) {
	if value != "" && !slices.Contains(s[key], value) {
		s[key] = append(s[key], value)
	}
}

// describe fills a format with each key that has several values, and those values.
func (s several) describe(format string) []string {
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(s)) {
		if len(s[key]) > 1 {
			lines = append(lines, fmt.Sprintf(format, key, strings.Join(slices.Sorted(slices.Values(s[key])), ", ")))
		}
	}
	return lines
}

func (s *Study) mixedHashes() []string {
	graders, worlds := several{}, several{}
	for _, run := range s.runs {
		if run.Status == results.Scored {
			graders.add(run.Task.Scenario, results.ShortHash(run.Grade.ScenarioHash))
			worlds.add(run.Task.Scenario, results.ShortHash(run.Task.ScenarioHash))
		}
	}
	maps.DeleteFunc(worlds, func(scenario string, _ []string) bool { return len(graders[scenario]) > 1 })
	return slices.Concat(
		graders.describe("grades of %s come from different scenario hashes (%s); regrade, then pick one with --grades"),
		worlds.describe("runs of %s met different scenario hashes (%s); --by hash keeps them apart"))
}

func (s *Study) mixedConfigs() []string {
	configs := several{}
	for _, run := range s.runs {
		configs.add(run.Agent.Label, run.Agent.Config)
	}
	if s.Basis.Pool {
		return configs.describe("%s pools different configurations or conditions (%s)")
	}
	return configs.describe("%s ran with different configurations or conditions (%s), which are kept apart; --pool joins them")
}

func (s *Study) unevenTasks() []string {
	var lines []string
	for _, field := range byLevel(s.groups) {
		ranked := where(field, (*group).Ranked)
		common := len(commonTasks(ranked, hasScore))
		if slices.ContainsFunc(ranked, func(g *group) bool { return len(g.tasks) != common }) {
			lines = append(lines, fmt.Sprintf(
				"the agents ranked at %s ran different tasks, %d of them in common; --common keeps only those", field[0].Level, common))
		}
	}
	return lines
}

func (s *Study) loneScenarios() []string {
	if s.Basis.Unit == Scenarios && slices.ContainsFunc(s.groups, func(g *group) bool {
		return len(distinct(g.scoredTasks(), func(t *task) string { return t.scenario })) == 1
	}) {
		return []string{"an agent has scores on only one scenario, so resampling scenarios gives it no interval"}
	}
	return nil
}

func (s *Study) unappliedWeights() []string {
	var lines []string
	w := &s.Basis.Weights
	var noRates, noHours int
	people := map[string]bool{}
	for _, run := range s.runs {
		noRates, noHours = noRates+count(run.Lacks.BaseRates), noHours+count(run.Lacks.WaitHours)
		if len(w.Person) == 0 {
			continue
		}
		for _, contact := range run.Record.Contacts {
			people[strings.ToLower(contact.Person)] = true
			people[strings.ToLower(run.Task.Scenario+"."+contact.Person)] = true
		}
	}
	if noRates > 0 && w.Surcharge != 1 {
		lines = append(lines, fmt.Sprintf("surcharge cannot be applied to %d of the runs: their messages lack a base rate", noRates))
	}
	if noHours > 0 && w.PerWaitDay != 0 {
		lines = append(lines, fmt.Sprintf("per_wait_day cannot be applied to %d of the runs: they do not say how long they waited", noHours))
	}
	for _, person := range slices.Sorted(maps.Keys(w.Person)) {
		if !people[person] {
			lines = append(lines, fmt.Sprintf("person.%s changes nothing: no scored run wrote to that person", person))
		}
	}
	return lines
}
