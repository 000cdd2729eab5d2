package analysis

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// dimension is something that runs can be filtered or split by. Empty means that it has no value.
type dimension func(*results.Run) string

const labelPrefix = "label."

func (s *Study) dimensions() map[string]dimension {
	return map[string]dimension{
		"agent":          s.agentName,
		"model":          func(r *results.Run) string { return r.Agent.Model },
		"experiment":     func(r *results.Run) string { return r.Experiment },
		"scenario":       func(r *results.Run) string { return r.Task.Scenario },
		"variant":        func(r *results.Run) string { return r.Task.Variant },
		"task":           func(r *results.Run) string { return r.Task.Name() },
		"sector":         func(r *results.Run) string { return r.Task.Sector },
		"level":          func(r *results.Run) string { return r.Level },
		"repeat":         func(r *results.Run) string { return strconv.Itoa(r.Repeat) },
		"world_seed":     func(r *results.Run) string { return strconv.FormatInt(r.WorldSeed, 10) },
		"hash":           func(r *results.Run) string { return results.ShortHash(r.Task.ScenarioHash) },
		"config":         func(r *results.Run) string { return r.Agent.Config },
		"disclose_costs": disclosure,
	}
}

// Dimensions lists what runs can be filtered and split by.
func Dimensions() []string {
	return append(slices.Sorted(maps.Keys(new(Study).dimensions())), labelPrefix+"NAME")
}

// dimension finds one by name. A label must be on at least one of the runs.
func (s *Study) dimension(name string, runs []*results.Run) (dimension, error) {
	label, isLabel := strings.CutPrefix(name, labelPrefix)
	if !isLabel {
		if known := s.dimensions()[strings.ToLower(name)]; known != nil {
			return known, nil
		}
		return nil, userinput.Unknown("dimension", name, Dimensions())
	}
	labels := map[string]bool{}
	for _, run := range runs {
		for _, annotation := range run.Annotations {
			labels[annotation.Label] = true
		}
	}
	if delete(labels, ""); !labels[label] {
		return nil, userinput.Unknown("label", label, slices.Sorted(maps.Keys(labels)))
	}
	return func(r *results.Run) string {
		if value, found := r.Label(label); found {
			return cmp.Or(value, "yes")
		}
		return ""
	}, nil
}

func (s *Study) filter(all []*results.Run, conditions []string) ([]*results.Run, error) {
	runs := slices.Clone(all)
	for _, condition := range conditions {
		meets, err := s.condition(condition, all)
		if err != nil {
			return nil, fmt.Errorf("filter %s: %w", condition, err)
		}
		runs = slices.DeleteFunc(runs, func(r *results.Run) bool { return !meets(r) })
	}
	if len(runs) == 0 && len(conditions) > 0 {
		return nil, fmt.Errorf("no run has %s", strings.Join(conditions, " and "))
	}
	return runs, nil
}

// condition refuses a value that no run has, since that is more often a typo than a question.
func (s *Study) condition(text string, runs []*results.Run) (func(*results.Run) bool, error) {
	name, list, hasValues := strings.Cut(text, "=")
	name, negated := strings.CutSuffix(strings.TrimSpace(name), "!")
	name = strings.TrimSpace(name)
	valueOf, err := s.dimension(name, runs)
	switch {
	case err != nil:
		return nil, err
	case !hasValues && strings.HasPrefix(name, labelPrefix):
		list = "*"
	case !hasValues:
		return nil, fmt.Errorf("write %s=VALUE or %[1]s!=VALUE", name)
	}
	values := slices.DeleteFunc(distinct(runs, valueOf), func(value string) bool { return value == "" })
	patterns := strings.Split(list, ",")
	if slices.Contains(values, list) {
		patterns = []string{list} // a value may hold a comma
	}
	matched := map[string]bool{}
	for _, pattern := range patterns {
		matches := matching(strings.ToLower(name), strings.TrimSpace(pattern), values)
		if len(matches) == 0 {
			return nil, userinput.Unknown(name, pattern, values)
		}
		for _, value := range matches {
			matched[value] = true
		}
	}
	return func(r *results.Run) bool { return matched[valueOf(r)] != negated }, nil
}

// matching returns the values that a pattern names. A scenario names its tasks, and a label its
// configurations.
func matching(name, pattern string, values []string) []string {
	if slices.Contains(values, pattern) {
		return []string{pattern}
	}
	tail := map[string]string{"task": "(/.*)?", "agent": "(#[0-9a-f]+)?"}[name]
	glob, err := regexp.Compile("(?is)^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + tail + "$")
	if err != nil {
		return nil // it is not UTF-8, as every value is
	}
	return where(values, glob.MatchString)
}
