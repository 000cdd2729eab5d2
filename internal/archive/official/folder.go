package official

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/fdegym/fdegym/pkg/userinput"
)

const (
	metaFile   = "meta.json"
	resultFile = "result.json"
	voidFile   = "void.json"
	askFile    = "logs/ask.jsonl"
	agentFile  = "logs/agent.jsonl"

	maxFileBytes = 64 << 20
	// maxAmount is far above any real price, and keeps sums of them finite under any weights.
	maxAmount = 1e6
)

// folder is what the harness keeps of one run.
type folder struct {
	name string
	meta struct {
		Engagement string `json:"engagement"`
		Level      string `json:"level"`
		Variant    string `json:"variant"`
	}
	result result
	// rawResult is the whole of result.json, or nil for a run that has none.
	rawResult json.RawMessage
	// void is why the run was not scored, if the harness marked it so.
	void  string
	asks  []ask
	steps []string
}

type result struct {
	KPI       *float64          `json:"kpi"`
	Baseline  *float64          `json:"kpi_baseline"`
	Reference *float64          `json:"kpi_oracle"`
	KPIName   string            `json:"kpi_name"`
	Summary   json.RawMessage   `json:"summary"`
	Incidents []json.RawMessage `json:"incidents"`
	Net       *float64          `json:"uplift_net"`
	Repeat    *int              `json:"rep"`
	Stamp     struct {
		Scenario string `json:"engagement_sha"`
	} `json:"stamp"`
	Agent struct {
		Slug    string   `json:"slug"`
		Model   string   `json:"model"`
		Turns   *int     `json:"turns"`
		USD     *float64 `json:"usd"`
		Seconds float64  `json:"seconds"`
		Ending  string   `json:"end_reason"`
		Summary string   `json:"summary"`

		PromptTokens     int64 `json:"prompt_tokens"`
		CompletionTokens int64 `json:"completion_tokens"`
	} `json:"agent"`
}

// ask is a line of the log of contacts.
type ask struct {
	Time     float64         `json:"ts"`
	Clock    string          `json:"at"`
	To       string          `json:"to"`
	Question string          `json:"question"`
	Topics   []string        `json:"topics"`
	Facts    []string        `json:"facts"`
	Asked    int             `json:"n_asked"`
	Cost     float64         `json:"cost"`
	Stats    json.RawMessage `json:"pilot"`
}

// runFolders returns path if it is a run's folder, or else those directly in it. Those with a result
// come first.
func runFolders(path string) ([]string, error) {
	has := func(dir, name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	if has(path, resultFile) || has(path, metaFile) {
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	var graded, others []string
	for _, entry := range entries {
		switch dir := filepath.Join(path, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "_"):
		case has(dir, resultFile):
			graded = append(graded, dir)
		case has(dir, metaFile):
			others = append(others, dir)
		}
	}
	return append(graded, others...), err
}

func readFolder(dir string) (*folder, error) {
	f, texts := &folder{name: filepath.Base(dir)}, map[string]*string{}
	for _, name := range []string{metaFile, resultFile, voidFile, askFile, agentFile} {
		text, err := readFile(filepath.Join(dir, name))
		if err == nil {
			texts[name] = &text
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	// A result repeats the meta.
	for _, name := range []string{resultFile, metaFile} {
		if texts[name] != nil {
			if _, err := parse(*texts[name], &f.meta); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	if f.meta.Engagement == "" || f.meta.Level == "" {
		return nil, fmt.Errorf("%s does not give the engagement and level", metaFile)
	}
	if text := texts[resultFile]; text != nil {
		var err error
		if f.rawResult, err = parse(*text, &f.result); err != nil {
			return nil, fmt.Errorf("%s: %w", resultFile, err)
		}
		if agent := f.result.Agent; agent.USD != nil && (*agent.USD < 0 || *agent.USD > maxAmount) || agent.Turns != nil && *agent.Turns < 0 {
			return nil, fmt.Errorf("%s: the agent's usd must be between 0 and %.0f, and its turns not negative", resultFile, maxAmount)
		}
	}
	if text := texts[voidFile]; text != nil {
		f.void = "void in the official harness: " + strings.Join(strings.Fields(*text), " ")
	}
	if text := texts[agentFile]; text != nil {
		f.steps = strings.FieldsFunc(*text, func(r rune) bool { return r == '\n' })
	}
	if texts[askFile] == nil {
		return f, nil
	}
	return f, f.readAsks(*texts[askFile])
}

func readFile(path string) (string, error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file", path)
	}
	return userinput.ReadText(path, maxFileBytes)
}

func (f *folder) readAsks(text string) error {
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var a ask
		_, err := parse(line, &a)
		if err == nil && (a.To == "" || a.Cost < 0 || a.Cost > maxAmount) {
			err = fmt.Errorf("a contact needs a to, and a cost between 0 and %.0f", maxAmount)
		}
		if err != nil {
			return fmt.Errorf("%s: line %d: %w", askFile, i+1, err)
		}
		f.asks = append(f.asks, a)
	}
	return nil
}

var stringOrNonNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`)

// parse reads JSON as Python writes it, where NaN and Infinity may stand for numbers.
func parse(text string, target any) (json.RawMessage, error) {
	text = stringOrNonNumber.ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '"' {
			return token
		}
		return "null"
	})
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(text)); err != nil {
		return nil, err
	}
	return compact.Bytes(), json.Unmarshal(compact.Bytes(), target)
}

// textOf gives a string as it is, and anything else as JSON.
func textOf(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}
