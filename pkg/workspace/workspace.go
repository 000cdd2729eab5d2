// Package workspace makes the files that we add to a case's own: the brief, the scripts that reach
// people, and the addresses of the gateway and services.
package workspace

import (
	_ "embed"
	"encoding/json"
	"os"
	"path"
	"strconv"
	"strings"
	"text/template"
	"unicode"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// Folders and files that every workspace has.
const (
	BriefFile    = "TASK.md"
	SystemFolder = "system"
)

var (
	//go:embed assets/contact.py
	contactScript string
	//go:embed assets/llm_client.py
	llmClient []byte
	//go:embed assets/rules.md.tmpl
	rulesText string
	rules     = template.Must(template.New("rules").Parse(rulesText))
)

// Brief is the text of TASK.md.
func Brief(task *scenario.Task, run event.RunPlanned) (string, error) {
	engagement := task.Scenario.Engagement
	version := engagement.Rules
	if version != "v2" && version != "v3" {
		version = "v1"
	}
	var text strings.Builder
	text.WriteString(strings.TrimRightFunc(task.Briefs[run.Level], unicode.IsSpace) + "\n")
	err := rules.Execute(&text, map[string]any{
		"Rules": version, "Gateway": engagement.Gateway, "Cast": task.Cast, "Trials": task.Scenario.HasTrials(),
		"Disclose": run.DiscloseCosts,
	})
	if task.RulesExtra != "" {
		text.WriteString(strings.TrimRightFunc(task.RulesExtra, unicode.IsSpace) + "\n")
	}
	return text.String(), err
}

// Desk returns TASK.md, bin/ask and, where there are trials, bin/pilot.
func Desk(task *scenario.Task, brief string, port int, token string) filetree.Tree {
	script := strings.NewReplacer("@PORT@", strconv.Itoa(port), "@TOKEN@", token).Replace(contactScript)
	program := filetree.Entry{Type: filetree.Regular, Executable: true, Data: []byte(script)}
	files := filetree.Tree{BriefFile: filetree.File([]byte(brief)), "bin/ask": program}
	if task.Scenario.HasTrials() {
		files["bin/pilot"] = program
	}
	return files
}

// Wiring returns the files by which system/ finds the gateway, if it has a URL, and the services.
func Wiring(gatewayURL string, serviceURLs map[string]string) filetree.Tree {
	type address struct {
		URL string `json:"url"`
	}
	files := filetree.Tree{}
	config := func(name string, value any) {
		encoded, _ := json.MarshalIndent(value, "", "  ") //nolint:errchkjson // strings alone
		files[SystemFolder] = filetree.Entry{Type: filetree.Folder}
		files[SystemFolder+"/config"] = filetree.Entry{Type: filetree.Folder}
		files[SystemFolder+"/config/"+name] = filetree.File(append(encoded, '\n'))
	}
	if gatewayURL != "" {
		files[SystemFolder+"/llm_client.py"] = filetree.File(llmClient)
		config("llm.json", address{gatewayURL})
	}
	if len(serviceURLs) > 0 {
		services := map[string]address{}
		for name, url := range serviceURLs {
			services[name] = address{url}
		}
		config("services.json", services)
	}
	return files
}

// Rewire puts wiring into a delivery, in place of whatever lies there. Where the agent has left no
// way to, the delivery goes to production without it: that is the agent's result.
func Rewire(dir string, wiring filetree.Tree) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for name, entry := range wiring {
		if entry.Type != filetree.Regular || root.MkdirAll(path.Dir(name), 0o755) != nil || root.RemoveAll(name) != nil {
			continue
		}
		if err := root.WriteFile(name, entry.Data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
