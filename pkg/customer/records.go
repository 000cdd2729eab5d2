package customer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/scenario"
)

const logsFolder = "logs"

// LogPath is where a run folder keeps the named log.
func LogPath(runDir, name string) string { return filepath.Join(runDir, logsFolder, name+".jsonl") }

// GatewayLog is where a run folder keeps the gateway's log of one mode.
func GatewayLog(runDir, mode string) string { return LogPath(runDir, mode+"_llm") }

// askLine is a line of logs/ask.jsonl, which graders may read. It holds no answers.
type askLine struct {
	Time     float64         `json:"ts"`
	At       string          `json:"at,omitempty"`
	To       string          `json:"to"`
	Question string          `json:"question"`
	Topics   []string        `json:"topics"`
	Facts    []string        `json:"facts"`
	Asked    int             `json:"n_asked"`
	Cost     float64         `json:"cost"`
	Trial    json.RawMessage `json:"pilot,omitempty"`
}

// AskLog turns an attempt's contacts into the format's log of them.
type AskLog struct {
	lines []askLine
	asked int
}

// Add takes the stakeholder service's next event.
func (l *AskLog) Add(at time.Time, payload event.Payload) {
	var line askLine
	var common event.Contact
	switch payload := payload.(type) {
	case *event.Message:
		if payload.Counted() {
			l.asked++
		}
		common, line = payload.Contact, askLine{To: payload.To, Question: payload.Text, Topics: payload.Topics, Cost: payload.Charge}
	case *event.Wait:
		common, line = payload.Contact, askLine{To: "wait", Question: fmt.Sprintf("%gh", payload.Hours), Cost: payload.Charge}
	case *event.InboxRead:
		common, line = payload.Contact, askLine{To: "inbox"}
		for _, item := range payload.Items {
			line.Topics = append(line.Topics, item.ID)
		}
	case *event.Trial:
		common.Facts, line = payload.Facts, askLine{To: "pilot", Topics: payload.Topics, Cost: payload.Charge, Trial: payload.Stats}
	default:
		return
	}
	line.Time, line.Asked, line.At = unixSeconds(at), l.asked, common.Clock[:min(len(common.Clock), len("2006-01-02T15:04"))]
	line.Topics, line.Facts = append([]string{}, line.Topics...), append([]string{}, common.Facts...)
	l.lines = append(l.lines, line)
}

// Write puts the log, and meta.json, into a run folder.
func (l *AskLog) Write(runDir string, run event.RunPlanned) error {
	meta := map[string]string{"engagement": run.Task.Scenario, "level": run.Level}
	if run.Task.Variant != scenario.BaseVariant {
		meta["variant"] = run.Task.Variant
	}
	return errors.Join(appendLine(filepath.Join(runDir, "meta.json"), meta), appendLine(LogPath(runDir, "ask"), l.lines...))
}

// Facts lists the facts in a run folder's log of contacts.
func Facts(runDir string) ([]string, error) {
	log, err := os.ReadFile(LogPath(runDir, "ask"))
	facts := []string{}
	for text := range bytes.Lines(log) {
		var line askLine
		err = errors.Join(err, json.Unmarshal(text, &line))
		facts = append(facts, line.Facts...)
	}
	return facts, err
}

// TouchGatewayLogs makes sure that the gateway's logs exist, and returns their paths.
func TouchGatewayLogs(runDir string) ([]string, error) {
	dev, prod := GatewayLog(runDir, Dev), GatewayLog(runDir, Prod)
	return []string{dev, prod}, errors.Join(appendLine[any](dev), appendLine[any](prod))
}

func appendLine[T any](path string, values ...T) error {
	var text []byte
	for _, value := range values {
		line, err := event.Marshal(value)
		if err != nil {
			return err
		}
		text = append(append(text, line...), '\n')
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}

func unixSeconds(at time.Time) float64 { return float64(at.UnixMicro()) / 1e6 }

// ReadRecords takes a run folder for the log. If it is too large, the services' own files lose out.
func ReadRecords(runDir string) (filetree.Tree, error) {
	records, _, err := filetree.Read(runDir, logsFolder, nil)
	if err != nil {
		return nil, err
	}
	contacts, err := os.ReadFile(LogPath(runDir, "ask"))
	records[logsFolder+"/ask.jsonl"] = filetree.File(contacts)
	return records, err
}
