package planner

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/userinput"
)

const maxFileBytes = 256 << 10

// fields maps each key of a YAML mapping to what reads its value.
type fields map[string]func(*yaml.Node) error

// ReadFile lays a plan file over a request. Paths in it are relative to the file.
func ReadFile(path string, r *Request) error {
	text, err := userinput.ReadText(path, maxFileBytes)
	if err != nil {
		return err
	}
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	switch err = decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		err = errors.New("it is empty")
	case err == nil && !errors.Is(decoder.Decode(new(yaml.Node)), io.EOF):
		err = errors.New("it holds more than one YAML document")
	case err == nil:
		err = readMapping(document.Content[0], planFields(r, filepath.Dir(path)))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func planFields(r *Request, dir string) fields {
	known := fields{
		"name": into(&r.Name, asText), "tasks": list(&r.Tasks, asText), "levels": list(&r.Levels, asText),
		"scenarios": list(&r.Scenarios, func(text string) (string, error) {
			if text == scenario.Bundled {
				return text, nil
			}
			return within(dir, text), nil
		}),
		"world_seeds": list(&r.WorldSeeds, func(text string) (int64, error) { seed, err := asCount(text); return int64(seed), err }),
		"repeats":     into(&r.Repeats, asCount), "parallel": into(&r.Parallel, asCount), "limit": into(&r.Limit, asCount),
		"budget": into(&r.BudgetUSD, userinput.Number), "sandbox": into(&r.Sandbox, asText),
		"router_model": into(&r.RouterModel, asText), "case_model": into(&r.CaseModel, asText),
		"disclose_costs": into(&r.DiscloseCosts, asText),
		"agents": func(node *yaml.Node) error {
			return each(node, func(item *yaml.Node) error {
				agent, err := readAgent(item, dir)
				r.Agents = append(r.Agents, agent)
				return err
			})
		},
	}
	known["max_turns"], known["max_usd"] = into(&r.Limits.Turns, asCount), into(&r.Limits.USD, userinput.Number)
	known["max_time"] = into(&r.Limits.Time, asDuration)
	return known
}

func readAgent(node *yaml.Node, dir string) (a AgentRequest, err error) {
	s := &a.Settings
	a.dir = dir
	if a.Text = event.AgentMinimal; node.Kind == yaml.ScalarNode {
		a.Text = node.Value
	} else {
		err = readMapping(node, fields{
			"label": into(&s.Label, asText), "agent": into(&a.Text, asText), "model": into(&s.Model, asText),
			"reasoning": into(&s.Reasoning, asText), "prompt": into(&s.Prompt, asText),
			"temperature": optional(&s.Sampling.Temperature, userinput.Number), "top_p": optional(&s.Sampling.TopP, userinput.Number),
			"max_tokens": into(&s.Sampling.MaxTokens, asCount), "env": list(&s.Environment, asText),
			"mounts":    list(&s.Mounts, func(text string) (string, error) { return within(dir, text), nil }),
			"max_turns": optional(&a.MaxTurns, asCount), "max_time": optional(&a.MaxTime, asDuration), "max_usd": optional(&a.MaxUSD, userinput.Number),
		})
	}
	if script, found := strings.CutPrefix(a.Text, event.AgentScript+":"); found && script != "" {
		s.Label, a.Text = cmp.Or(s.Label, a.Text), event.AgentScript+":"+within(dir, script)
	}
	return a, err
}

func within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// placed is an error that already names its line.
type placed struct{ error }

func readMapping(node *yaml.Node, known fields) error {
	if node.Kind != yaml.MappingNode {
		return placed{fmt.Errorf("line %d: expected keys and values", node.Line)}
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(pair[0].Value)), "-", "_")
		var err error
		switch read := known[key]; {
		case read == nil:
			err = userinput.Unknown("key", pair[0].Value, slices.Sorted(maps.Keys(known)))
		case seen[key]:
			err = fmt.Errorf("%s is given twice", key)
		default:
			if err = read(cmp.Or(pair[1].Alias, pair[1])); err != nil && !errors.As(err, new(placed)) {
				err = fmt.Errorf("%s: %w", key, err)
			}
		}
		if seen[key] = true; errors.As(err, new(placed)) {
			return err
		} else if err != nil {
			return placed{fmt.Errorf("line %d: %w", pair[0].Line, err)}
		}
	}
	return nil
}

// each takes a value that is no list for a list of one.
func each(node *yaml.Node, read func(*yaml.Node) error) error {
	if node.Kind != yaml.SequenceNode {
		return read(node)
	}
	for _, item := range node.Content {
		if err := read(cmp.Or(item.Alias, item)); err != nil {
			return err
		}
	}
	return nil
}

func into[T any](target *T, parse func(string) (T, error)) func(*yaml.Node) error {
	return func(node *yaml.Node) (err error) {
		if node.Kind != yaml.ScalarNode || node.Tag == "!!null" {
			return errors.New("expected one value")
		}
		*target, err = parse(node.Value)
		return err
	}
}

func optional[T any](target **T, parse func(string) (T, error)) func(*yaml.Node) error {
	return func(node *yaml.Node) error {
		*target = new(T)
		return into(*target, parse)(node)
	}
}

func list[T any](target *[]T, parse func(string) (T, error)) func(*yaml.Node) error {
	return func(node *yaml.Node) error {
		*target = nil
		return each(node, func(item *yaml.Node) error {
			var value T
			err := into(&value, parse)(item)
			*target = append(*target, value)
			return err
		})
	}
}

func asText(text string) (string, error) { return text, nil }

func asCount(text string) (int, error) {
	count, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number", text)
	}
	return count, nil
}

func asDuration(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if err != nil {
		return 0, fmt.Errorf("%q is not a length of time like 90m or 2h", text)
	}
	return duration, nil
}
