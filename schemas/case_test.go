package schemas

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	generate "github.com/invopop/jsonschema"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/fdegym/fdegym/pkg/scenario"
)

const placeholder = `\{\{\w+\}\}`

// spelled is text that has the form, or that a variant fills in.
func spelled(form string) string { return `^\s*(` + form + `)\s*$|` + placeholder }

func ofTypes(schema *generate.Schema, types ...string) *generate.Schema {
	schema.Type, schema.Extras = "", map[string]any{"type": types}
	return schema
}

// specialType describes the types that are not written as Go holds them.
func specialType(t reflect.Type) *generate.Schema {
	switch t {
	case reflect.TypeFor[scenario.Gate](), reflect.TypeFor[scenario.Patterns]():
		return &generate.Schema{Type: "array", Items: &generate.Schema{Type: "string"}}
	case reflect.TypeFor[time.Time]():
		return &generate.Schema{Type: "string", Pattern: spelled(`\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d)?|`)}
	case reflect.TypeFor[json.Number]():
		return ofTypes(&generate.Schema{Pattern: spelled(`[-+]?[\d.]+([eE][-+]?\d+)?`)}, "number", "string", "null")
	}
	return nil
}

// loosen lets a value be spelled in each way that the loader takes. An optional one may be null.
func loosen(schema *generate.Schema, optional bool) {
	if schema.Properties != nil {
		for name, property := range schema.Properties.FromOldest() {
			loosen(property, !slices.Contains(schema.Required, name))
		}
	}
	for _, definition := range schema.Definitions {
		loosen(definition, false)
	}
	types := []string{schema.Type}
	switch schema.Type {
	case "integer", "number":
		schema.Minimum, schema.Maximum = "0", "1000000"
		schema.Pattern, types = spelled(`[\d.]+([eE][-+]?\d+)?`), append(types, "string")
	case "boolean":
		schema.Pattern, types = spelled(`true|True|false|False`), append(types, "string")
	case "array":
		if loosen(schema.Items, false); schema.Items.Ref == "" {
			types = append(types, "string") // one item needs no list
		}
		if schema.Items.Minimum != "" {
			types = append(types, "number")
		}
	case "":
		if schema.Ref != "" && optional {
			schema.Ref, schema.AnyOf = "", []*generate.Schema{{Ref: schema.Ref}, {Type: "null"}}
		}
		return
	}
	if optional {
		types = append(types, "null")
	}
	if len(types) > 1 {
		ofTypes(schema, types...)
	}
}

// byVariant is an object with one value for each variant.
func byVariant(description string, of *generate.Schema, wrap func(*generate.Schema) *generate.Schema) *generate.Schema {
	whole := &generate.Schema{Version: of.Version, Type: "object", Description: description, Properties: generate.NewProperties()}
	whole.Properties.Set("$schema", &generate.Schema{Type: "string"})
	of.Version, whole.AdditionalProperties = "", wrap(of)
	return whole
}

// caseSchemas holds each file of case/ to its Go type, and returns them by the name of a case's file.
func caseSchemas(t *testing.T) map[string]*jsonschema.Schema {
	t.Helper()
	r := reflector(t, "scenario")
	r.Mapper = specialType
	describe := func(value any) *generate.Schema {
		schema := r.Reflect(value)
		loosen(schema, false)
		return schema
	}
	cast := describe(scenario.Cast{})
	matcher := cast.Properties.Value("matcher")
	matcher.Pattern, matcher.Examples = spelled(scenario.MatcherRegex+"|"+scenario.MatcherLLM), []any{scenario.MatcherRegex, scenario.MatcherLLM}
	variants := byVariant("Each variant's parameters. Any that are not named here are the case's own.",
		describe(scenario.ReservedParams{}), func(params *generate.Schema) *generate.Schema { return params })
	variants.Required = []string{scenario.BaseVariant}
	walkthrough := byVariant("Each variant's steps. A variant that is left out takes those of base.",
		describe(scenario.Step{}), func(step *generate.Schema) *generate.Schema { return &generate.Schema{Type: "array", Items: step} })

	compiled := map[string]*jsonschema.Schema{}
	for file, schema := range map[string]*generate.Schema{
		"engagement.json": describe(scenario.Engagement{}), "truth.json": describe(scenario.Truth{}), "variants.json": variants,
		"npcs.json": cast, "walkthrough.json": walkthrough, "questions.jsonl": describe(scenario.Question{}),
	} {
		name := strings.TrimSuffix(file, filepath.Ext(file))
		if schema.Title = "fdegym " + file; filepath.Ext(file) == ".jsonl" {
			schema.Title += ", one line"
		}
		compiled[file] = holdTo(t, "case/"+name+".schema.json", schema)
	}
	return compiled
}

var textOrPlaceholder = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|` + placeholder)

// quoted makes JSON of a file that has placeholders outside its strings.
func quoted(text string) string {
	return textOrPlaceholder.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '{' {
			return `"` + found + `"`
		}
		return found
	})
}

func TestEveryCaseFitsTheSchemas(t *testing.T) {
	for file, schema := range caseSchemas(t) {
		for _, cases := range []string{"../scenarios/*", "../internal/starter/template", "../pkg/scenario/scenariotest/testdata/cases/*"} {
			paths, _ := filepath.Glob(cases + "/" + file)
			if len(paths) == 0 && !strings.Contains(cases, "testdata") {
				t.Errorf("%s has no %s", cases, file)
			}
			for _, path := range paths {
				text, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				documents := []string{string(text)}
				if filepath.Ext(file) == ".jsonl" {
					documents = strings.Split(strings.TrimSpace(string(text)), "\n")
				}
				for _, document := range documents {
					if err := validate(schema, []byte(quoted(document))); err != nil {
						t.Errorf("%s: %v", path, err)
					}
				}
			}
		}
	}
}

func TestCaseSchemasTakeEachSpellingAndRefuseMistakes(t *testing.T) {
	schemas := caseSchemas(t)
	person := func(fields string) string { return `{"npcs": [{"id": "a", "name": "A", ` + fields + `}]}` }
	topic := func(fields string) string { return person(`"topics": [{"id": "t", "answer": "A", ` + fields + `}]`) }
	for _, c := range []struct{ file, good, bad string }{
		{"npcs.json", person(`"cost": "0.01", "mood": [1]`), person(`"cost": "cheap"`)},
		{"npcs.json", person(`"patience": "{{patience}}"`), person(`"patience": -1`)},
		{"npcs.json", person(`"soft_limit": null`), person(`"soft_limit": 1.5`)},
		{"npcs.json", person(`"off_limits": "{{shy}}"`), person(`"off_limits": "maybe"`)},
		{"npcs.json", person(`"gone_at": "2026-03-02T09:00"`), person(`"gone_at": "Monday"`)},
		{"npcs.json", topic(`"gate": "one", "triggers": "a"`), topic(`"gate": {}`)},
		{"npcs.json", topic(`"gate": ["one", "two"]`), person(`"topics": [{"id": "t"}]`)},
		{"npcs.json", `{"npcs": [], "matcher": "llm", "clock": null}`, `{"npcs": [], "matcher": "model"}`},
		{"npcs.json", `{"npcs": [], "pilot": {"cost": 0.1}}`, `{"npcs": [], "clock": {}}`},
		{"engagement.json", `{"$schema": "x", "title": "T", "llm": true}`, `{"title": "T", "services": [{"name": "a"}]}`},
		{"truth.json", `{"framing": {}}`, `{"key_stakeholder_facts": {}}`},
		{"variants.json", `{"$schema": "x", "base": {"kpi_oracle": -2.5, "own": {}}}`, `{"other": {}}`},
		{"variants.json", `{"base": {"right_here": "literal"}}`, `{"base": {"kpi_oracle": "high"}}`},
		{"walkthrough.json", `{"$schema": "x", "base": [{"wait_hours": "{{delay}}"}]}`, `{"base": {"inbox": true}}`},
		{"questions.jsonl", `{"to": "a", "question": "Q", "topics": []}`, `{"to": "a", "question": "Q"}`},
	} {
		if err := validate(schemas[c.file], []byte(c.good)); err != nil {
			t.Errorf("%s: %v", c.good, err)
		}
		if !json.Valid([]byte(c.bad)) || validate(schemas[c.file], []byte(c.bad)) == nil {
			t.Errorf("%s does not refuse %s", c.file, c.bad)
		}
	}
}
