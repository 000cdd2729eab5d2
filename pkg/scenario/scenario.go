// Package scenario loads and checks cases: the folders that each describe one simulated customer.
package scenario

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// Levels are the briefs that a case can have, from the one that says most.
var Levels = []string{"L0", "L1", "L2", "L3"}

// BaseVariant is the variant that every case has.
const BaseVariant = "base"

// The folders of a scenario's blob.
const (
	casesFolder = "cases"
	// KitFolder holds the Python kit, for sys.path.
	KitFolder = "kit"
)

const (
	engagementFile  = "engagement.json"
	truthFile       = "truth.json"
	castFile        = "npcs.json"
	variantsFile    = "variants.json"
	walkthroughFile = "walkthrough.json"
	questionsFile   = "questions.jsonl"

	// maxDefinitionBytes limits each brief and JSON file.
	maxDefinitionBytes = 4 << 20
	maxVariants        = 1000
	// maxParamsBytes keeps a variant's JSON within what Linux takes in one environment variable.
	maxParamsBytes = 120 << 10

	// schemaKey tells an editor where a file's JSON Schema is, and means nothing to us.
	schemaKey = "$schema"
)

// plainName is what can stand in a task's name, a path and a shell command.
var plainName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.+-]*$`)

// Scenario is a case with the kit, as it travels between services. It does not change once loaded.
type Scenario struct {
	ID         string
	Engagement Engagement
	KeyFacts   []string
	// Variants are in the order of their file.
	Variants []string
	// Levels are those for which it has a brief.
	Levels []string
	// Files holds the case under Folder and the kit under KitFolder.
	Files filetree.Tree
	// Origin is where errors say that it is.
	Origin string

	params map[string]object
	typos  []string
}

// Engagement is engagement.json.
type Engagement struct {
	Title string `json:"title"`
	// Customer, Sector and Difficulty are for listings.
	Customer   string `json:"customer,omitempty"`
	Sector     string `json:"sector,omitempty"`
	Difficulty string `json:"difficulty,omitempty"`
	// Private keeps the case's files and text out of exports and reports unless asked for.
	Private bool `json:"private,omitempty"`
	// Canary is a string by which the case can be kept out of training data.
	Canary string `json:"canary,omitempty"`
	// Rules picks the rules text: v2, v3, or v1 for anything else.
	Rules string `json:"rules,omitempty"`
	// RulesExtra is added to that text.
	RulesExtra string `json:"rules_extra,omitempty"`
	// Gateway offers the company's LLM gateway, with the caps below.
	Gateway      bool      `json:"llm,omitempty"`
	DevLLMCalls  int       `json:"dev_llm_calls,omitempty"`
	DevLLMUSD    float64   `json:"dev_llm_usd,omitempty"`
	ProdLLMCalls int       `json:"prod_llm_calls,omitempty"`
	ProdLLMUSD   float64   `json:"prod_llm_usd,omitempty"`
	Services     []Service `json:"services,omitempty"`
}

// Service is a simulated system of the customer's.
type Service struct {
	Name string `json:"name"`
	// Script is relative to the case's folder.
	Script string `json:"script"`
}

// Truth is truth.json.
type Truth struct {
	// KeyFacts are the facts that an engineer needs to learn.
	KeyFacts []string `json:"key_stakeholder_facts,omitempty"`
}

// Unpack loads a scenario from its blob.
func Unpack(blob []byte) (*Scenario, error) {
	files, err := filetree.Unpack(blob)
	if err != nil {
		return nil, err
	}
	for name := range files {
		if parts := strings.Split(name, "/"); len(parts) == 3 && parts[0] == casesFolder && parts[2] == engagementFile {
			return load(parts[1], parts[1], files)
		}
	}
	return nil, errors.New("the scenario's blob holds no " + engagementFile)
}

func load(id, origin string, files filetree.Tree) (*Scenario, error) {
	s := &Scenario{
		ID: id, Origin: origin, Files: files,
		Engagement: Engagement{DevLLMCalls: 300, DevLLMUSD: 0.25, ProdLLMCalls: 600, ProdLLMUSD: 0.30},
	}
	if !plainName.MatchString(id) {
		return nil, fmt.Errorf("%s: name the folder with letters, digits, _ and - only", origin)
	}
	for _, name := range []string{engagementFile, truthFile, castFile, briefFile("L0"), briefFile("L3"), "build_world.py", "grader.py"} {
		if !s.Has(name) {
			return nil, s.errorIn(name, errors.New("missing; every case needs it"))
		}
	}
	s.Levels = slices.DeleteFunc(slices.Clone(Levels), func(level string) bool { return !s.Has(briefFile(level)) })

	var truth Truth
	for _, part := range []struct {
		name   string
		target any
	}{{engagementFile, &s.Engagement}, {truthFile, &truth}} {
		typos, err := s.decodeFile(part.name, object{}, part.target)
		if err != nil {
			return nil, s.errorIn(part.name, err)
		}
		s.typos = append(s.typos, typos...)
	}
	s.KeyFacts = withoutBlanks(truth.KeyFacts)
	if err := s.checkServices(); err != nil {
		return nil, s.errorIn(engagementFile, err)
	}
	if err := s.loadVariants(); err != nil {
		return nil, s.errorIn(variantsFile, err)
	}
	return s, nil
}

func (s *Scenario) checkServices() error {
	var names []string
	// A service's logs are named NAME and prod_NAME, beside those of contacts and of the gateway.
	logs := []string{"ask", "dev_llm", "prod_llm"}
	for i, service := range s.Engagement.Services {
		switch {
		case !plainName.MatchString(service.Name) || slices.Contains(names, service.Name):
			return fmt.Errorf("services[%d].name: %q must be unique, of letters, digits, _ and -", i, service.Name)
		case slices.Contains(logs, service.Name) || slices.Contains(logs, "prod_"+service.Name):
			return fmt.Errorf("services[%d].name: %q would write to another's log; choose another name", i, service.Name)
		case !s.Has(service.Script):
			return fmt.Errorf("services[%d].script: the case has no file %q", i, service.Script)
		}
		names, logs = append(names, service.Name), append(logs, service.Name, "prod_"+service.Name)
	}
	return nil
}

func (s *Scenario) loadVariants() error {
	s.Variants, s.params = []string{BaseVariant}, map[string]object{BaseVariant: {}}
	if !s.Has(variantsFile) {
		return nil
	}
	parsed, err := s.parseFile(variantsFile, object{})
	if err != nil {
		return err
	}
	variants, _ := parsed.(object)
	if _, hasBase := variants.values[BaseVariant]; !hasBase {
		return errors.New(`expected an object of variants, one of them named "base"`)
	}
	if len(variants.keys) > maxVariants {
		return fmt.Errorf("%d variants; the limit is %d", len(variants.keys), maxVariants)
	}
	s.Variants = variants.keys
	for _, name := range variants.keys {
		params, isObject := variants.values[name].(object)
		if !isObject {
			return fmt.Errorf("%s: expected an object of parameters, found %s", name, describe(variants.values[name]))
		}
		if !plainName.MatchString(name) {
			return fmt.Errorf("%q: name variants with letters, digits, _ and - only", name)
		}
		s.params[name] = params
	}
	return nil
}

// Folder is where the case lies in Files.
func (s *Scenario) Folder() string { return path.Join(casesFolder, s.ID) }

// File returns one of the case's files.
func (s *Scenario) File(name string) ([]byte, bool) {
	entry, found := s.Files[path.Join(s.Folder(), name)]
	return entry.Data, found
}

// Has reports whether the case has the file.
func (s *Scenario) Has(name string) bool {
	_, found := s.File(name)
	return found
}

// HasTrials reports whether the agent can ask for trial runs.
func (s *Scenario) HasTrials() bool { return s.Has("pilot.py") }

// Scripts lists the Python files directly in one of the case's folders, as paths in the case.
func (s *Scenario) Scripts(folder string) []string {
	var scripts []string
	for _, name := range s.Files.Paths() {
		if inCase, ok := strings.CutPrefix(name, s.Folder()+"/"); ok && path.Dir(inCase) == folder && path.Ext(name) == ".py" {
			scripts = append(scripts, inCase)
		}
	}
	return scripts
}

// Solutions lists the names of the scripts that can stand in for an agent: oracle for
// solutions/oracle.py, and bypasses/x for bypasses/x.py.
func (s *Scenario) Solutions() []string {
	var names []string
	for _, folder := range []string{"solutions", "bypasses", "probes", "alternates"} {
		for _, script := range s.Scripts(folder) {
			if !strings.HasPrefix(path.Base(script), "_") {
				names = append(names, strings.TrimPrefix(strings.TrimSuffix(script, ".py"), "solutions/"))
			}
		}
	}
	return names
}

// SolutionScript returns the path in the case of the named solution. A name that is unique may
// leave out its folder.
func (s *Scenario) SolutionScript(name string) (string, error) {
	solutions := s.Solutions()
	meant := []string{name}
	if !slices.Contains(solutions, name) {
		meant = slices.DeleteFunc(slices.Clone(solutions), func(full string) bool { return path.Base(full) != name })
	}
	switch {
	case len(meant) == 0:
		return "", fmt.Errorf("%s: %w", s.ID, userinput.Unknown("solution", name, solutions))
	case len(meant) > 1:
		return "", fmt.Errorf("%s: solution %q may be %s; name its folder too", s.ID, name, strings.Join(meant, " or "))
	case strings.Contains(meant[0], "/"):
		return meant[0] + ".py", nil
	}
	return "solutions/" + name + ".py", nil
}

func briefFile(level string) string { return "briefs/" + level + ".md" }

func (s *Scenario) errorIn(name string, err error) error {
	return fmt.Errorf("%s: %w", path.Join(s.Origin, name), err)
}

func (s *Scenario) text(name string) (string, error) {
	raw, _ := s.File(name)
	if len(raw) > maxDefinitionBytes {
		return "", fmt.Errorf("larger than the limit of %d MiB", maxDefinitionBytes>>20)
	}
	return userinput.Text(raw)
}

func (s *Scenario) parseFile(name string, params object) (any, error) {
	text, err := s.text(name)
	if err != nil {
		return nil, err
	}
	if text, err = fill(text, params, true); err != nil {
		return nil, err
	}
	parsed, err := parseJSON(text, 1)
	if fields, isObject := parsed.(object); isObject {
		return fields.without(schemaKey), nil
	}
	return parsed, err
}

// decodeFile also returns a warning for each unknown field that looks like a known one.
func (s *Scenario) decodeFile(name string, params object, target any) (typos []string, err error) {
	parsed, err := s.parseFile(name, params)
	if err != nil {
		return nil, err
	}
	unknown, err := decode(parsed, target)
	for _, field := range unknown {
		if meant, likely := likelyMeant(target, field); likely {
			typos = append(typos, s.errorIn(name, fmt.Errorf("%s is ignored; did you mean %q?", field, meant)).Error())
		}
	}
	return typos, err
}
