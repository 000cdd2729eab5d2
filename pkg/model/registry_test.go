package model_test

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
)

// The registries of these tests may have the vendors' addresses, and so are never asked to chat.
func newRegistry(given variables) (*model.Registry, error) {
	return model.NewRegistry(func(name string) string { return given[name] })
}

func wantError(t *testing.T, about any, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret")) {
		t.Errorf("%v: error %v, want %s", about, err, cmp.Or(want, "none"))
	}
}

func TestCheck(t *testing.T) {
	for _, test := range []struct {
		name  string
		given variables
		want  string
	}{
		{"openai/m", variables{"OPENAI_API_KEY": " secret\n"}, ""},
		{"openai/m", variables{"OPENAI_BASE_URL": "http://127.0.0.1:1/v1"}, ""},
		{"openai/m", variables{"OPENAI_BASE_URL": "https://api.openai.com/v1/"}, "OPENAI_API_KEY is not set"},
		{"openai-responses/m", nil, "OPENAI_API_KEY is not set"},
		{"anthropic/m", variables{"OPENAI_API_KEY": "secret"}, "ANTHROPIC_API_KEY is not set"},
		{"openrouter/a/b", nil, "OPENROUTER_API_KEY is not set"},
		{"openai/m", variables{"OPENAI_BASE_URL": "secret"}, "OPENAI_BASE_URL must be an address"},
		{"openai/m", variables{"OPENAI_API_KEY": "“secret”"}, "OPENAI_API_KEY holds a character"},
		{"antropic/m", nil, `did you mean "anthropic"`},
		{"gpt-5", nil, "provider/name"},
		{"openai/", nil, "provider/name"},
		{"openai/m", variables{"FDEGYM_MODEL_CONCURRENCY": "0"}, "FDEGYM_MODEL_CONCURRENCY"},
		{"openai/m", variables{"FDEGYM_MODEL_BACKOFF": "2"}, "FDEGYM_MODEL_BACKOFF"},
		{"openai/m", variables{"FDEGYM_PRICES": "missing.yaml"}, "FDEGYM_PRICES: open missing.yaml"},
	} {
		models, err := newRegistry(test.given)
		if err == nil {
			err = models.Check(test.name)
		}
		wantError(t, test, err, test.want)
	}
}

func TestFreezeChecksSettings(t *testing.T) {
	models, _ := newRegistry(nil)
	for want, agent := range map[string]event.Agent{
		"":                    {Model: "anthropic/m", Reasoning: "2048"},
		`did you mean "high"`: {Model: "openai/m", Reasoning: "hihg"},
		"not a number":        {Model: "openai/m", Reasoning: "2048"},
		"at least 1024":       {Model: "anthropic/m", Reasoning: "10"},
		"is low":              {Model: "anthropic/m", Reasoning: "minimal"},
		"leaves no room":      {Model: "anthropic/m", Reasoning: "2048", Sampling: event.Sampling{MaxTokens: 2048}},
		"temperature":         {Model: "openai/m", Sampling: event.Sampling{Temperature: new(-1.0)}},
		"top_p":               {Model: "openai/m", Sampling: event.Sampling{TopP: new(2.0)}},
	} {
		_, err := models.Freeze(agent)
		wantError(t, agent, err, want)
	}
}

func withPrices(t *testing.T, text string) (*model.Registry, error) {
	path := filepath.Join(t.TempDir(), "prices.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return newRegistry(variables{"FDEGYM_PRICES": path})
}

func TestThePriceFileReplacesBundledEntries(t *testing.T) {
	models, err := withPrices(t, "\ufeffopenai/gpt-4o:\r\n  input: 1\r\n  output: '2'\r\n  cache_read: 0.5\r\n"+
		"openai/qwen3:8b: &free {input: 0, output: 0}\nopenai/twin: *free\n---\n{\"openai/small\": {\"context\": 8192}}\n")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]model.Listing{
		"openai-responses/gpt-4o": {Price: &event.Price{Input: 1, Output: 2, CacheRead: 0.5, CacheWrite: 1}},
		"openai/qwen3:8b":         {Price: &event.Price{}},
		"openai/twin":             {Price: &event.Price{}},
		"openai/small":            {Context: 8192},
		"openai/unlisted":         {},
	} {
		frozen, _ := models.Freeze(event.Agent{Model: name})
		if got := models.Listing(name); !reflect.DeepEqual(got, want) || frozen.Price != got.Price || models.CanLimitSpend(name) != (want.Price != nil) {
			t.Errorf("%s: %+v at %+v, frozen at %+v", name, got, got.Price, frozen.Price)
		}
	}
	if !models.CanLimitSpend("openai/gpt-4.1") || !models.CanLimitSpend("openrouter/any/model") {
		t.Error("a bundled price or OpenRouter's own is unknown")
	}
}

func TestABadPriceFileNamesThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"# none yet\n":                                   "lists no model",
		"openai/m:\n\tinput: 1":                          "line 2: found character that cannot start any token (check for tabs",
		"- openai/m":                                     "line 1: expected entries",
		"\ngpt-5: {input: 1, output: 2}":                 "line 2: model \"gpt-5\" must be written provider/name",
		"openai/m: 3":                                    "openai/m: expected one number",
		"openai/m: {input: 1}":                           "needs both input and output",
		"openai/m: {input: 1, ouptut: 2}":                `did you mean "output"`,
		"openai/m: {input: 1,25, output: 2}":             "a comma before 25",
		"openai/m: {input: $1, output: 2}":               `input: "$1" is not a number`,
		"openai/m: {input: , output: 2}":                 `input: "" is not a number`,
		"openai/m: {input: -1, output: 2}":               "input: -1 is out of range",
		"openai/m: {context: 128.000}":                   "not a whole number",
		"openai/m: {context: 1}\nopenai/m: {context: 2}": "line 2: openai/m is listed twice",
	} {
		_, err := withPrices(t, text)
		wantError(t, text, err, want)
	}
}
