package score_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"

	"github.com/fdegym/fdegym/pkg/score"
)

func applyFile(t *testing.T, content string) (score.Weights, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "weights.yaml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	w := score.Default()
	err := w.ApplyFile(path)
	return w, err
}

func TestFilesAsPeopleTypeThem(t *testing.T) {
	const clean = "contact: 1.5\nincident: zero\noff_limits: 2\nperson.dock.ana-b: 3\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, content := range map[string]string{
		"clean":           clean,
		"byte-order mark": "\ufeff" + clean,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"upper case":      strings.ToUpper(clean),
		"quoted":          strings.Replace(clean, "1.5", `"1.5"`, 1),
		"hyphen":          strings.Replace(clean, "off_limits", "off-limits", 1),
		"comments":        "---\n# dearer\n" + clean + "\n",
		"nested":          "contact: 1.5\nincident: zero\noff_limits: 2\nperson:\n  dock:\n    ana-b: 3\n",
		"JSON":            "{\n\t\"$schema\": \"x\", \"contact\":15e-1,\n\t\"incident\": \"zero\", \"off_limits\": 2.0, \"person\": {\"dock.ana-b\": 3}\n}",
	} {
		w, err := applyFile(t, content)
		if got := w.String(); err != nil || got != "contact=1.5 incident=zero off_limits=2 person.dock.ana-b=3" {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"wait: 2\ncontact: 1,5":       `line 2: contact: "1,5" is not a number; write a decimal point`,
		`{"contact": 1,5}`:            "write numbers with a decimal point",
		"contcat: 2":                  `unknown weight "contcat"; did you mean "contact"?`,
		"contact: .nan":               "is not a number",
		`{"contact": NaN}`:            "is not a finite number",
		"contact: -1":                 "contact: -1 is negative",
		"person: {ana: -1}":           "person.ana: -1 is negative",
		"contact: 1e9":                "past the limit",
		"contact: true":               "is not a number",
		"contact:":                    "contact needs one value",
		"contact: [1, 2]":             "contact needs one value",
		"person: 2":                   `did you mean "person.<id>"`,
		"person.: 2":                  "unknown weight",
		"contact: 1\nContact: 2":      "line 2: contact was set on line 1 already",
		"incident: capp":              `did you mean "cap"?`,
		"contact=2":                   "expected keys with values",
		"":                            "gives no weights",
		"wait: 2\n---\nwait: 3":       "goes on after the first set",
		`{"contact": 2`:               "neither YAML nor JSON",
		"wait: 2 # caf\xe9":           "line 1 is not UTF-8",
		"person: &a {b: *a}":          "person.b",
		strings.Repeat("#\n", 200000): "larger than the limit",
	} {
		w, err := applyFile(t, content)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "weights.yaml") {
			t.Errorf("%.40q: got %v, want %s", content, err, want)
		}
		if w.String() != "default" {
			t.Errorf("%.40q: a refused file set %s", content, w)
		}
	}
}

func TestPresets(t *testing.T) {
	var got []string
	for _, name := range score.Presets() {
		w, err := score.Preset(name)
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, w.String())
	}
	if want := []string{"default", "unanswered=0", "contact=0"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestJSONIsAWeightsFileThatTheSchemaAccepts(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../schemas/weights.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	defaults := map[string]any{}
	for key, property := range schema.Properties {
		if property.Default != nil {
			defaults[key] = *property.Default
		}
	}
	instance := func(value any) any {
		encoded, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		decoded, _ := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
		return decoded
	}
	if diff := cmp.Diff(instance(score.Default()), instance(defaults)); diff != "" {
		t.Errorf("the schema's defaults differ:\n%s", diff)
	}

	w := weights(t, "contact=1e-7 floor=-2 incident=ignore person.a=2 person.s.b=0")
	if err := schema.Validate(instance(w)); err != nil {
		t.Error(err)
	}
	if schema.Validate(instance(map[string]int{"contact": -1})) == nil || schema.Validate(instance(map[string]int{"contcat": 1})) == nil {
		t.Error("the schema accepts weights that are refused")
	}
	encoded, _ := w.MarshalJSON()
	var again score.Weights
	if err := json.Unmarshal(encoded, &again); err != nil || !cmp.Equal(*w, again) {
		t.Errorf("read back as %s, %v", again, err)
	}
}
