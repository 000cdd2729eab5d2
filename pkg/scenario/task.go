package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/userinput"
)

// Task is a scenario in one variant, with its placeholders filled.
type Task struct {
	Scenario *Scenario
	Variant  string
	// Params is the variant's JSON object.
	Params json.RawMessage
	Cast   *Cast
	// Briefs holds the text of each of the scenario's levels.
	Briefs     map[string]string
	RulesExtra string
	// Baseline and Reference replace the grader's anchors where the variant gives them.
	Baseline, Reference *float64
	// RightHere names the solutions that are right in this variant.
	RightHere []string
	// Walkthrough is nil when the case has none.
	Walkthrough []Step
	// Warnings name fields that are ignored and look like slips.
	Warnings []string
}

// ReservedParams are the parameters of a variant that fdegym itself reads.
type ReservedParams struct {
	// Baseline replaces the grader's kpi_baseline.
	Baseline json.Number `json:"kpi_baseline,omitempty"`
	// Reference replaces the grader's kpi_oracle.
	Reference json.Number `json:"kpi_oracle,omitempty"`
	// RightHere names the solutions that are right in this variant.
	RightHere []string `json:"right_here,omitempty"`
}

// Step is one contact of a walkthrough. It has ask and text, or one of the other fields.
type Step struct {
	// Ask is a person's id.
	Ask       string  `json:"ask,omitempty"`
	Text      string  `json:"text,omitempty"`
	WaitHours float64 `json:"wait_hours,omitempty"`
	Inbox     bool    `json:"inbox,omitempty"`
	Trial     bool    `json:"pilot,omitempty"`
}

// Question is a line of questions.jsonl.
type Question struct {
	// To is a person's id.
	To   string `json:"to"`
	Text string `json:"question"`
	// Topics are those that it should reach; none for a question that should get nothing.
	Topics []string `json:"topics"`
}

// Name is scenario/variant.
func (t *Task) Name() string { return t.Scenario.ID + "/" + t.Variant }

// Tasks renders every variant, and so finds whatever is wrong in the case's files.
func (s *Scenario) Tasks() ([]*Task, error) {
	tasks := make([]*Task, len(s.Variants))
	for i, variant := range s.Variants {
		var err error
		if tasks[i], err = s.Task(variant); err != nil {
			return nil, err
		}
	}
	return tasks, s.checkFacts(tasks)
}

// Task renders one variant.
func (s *Scenario) Task(variant string) (*Task, error) {
	params, found := s.params[variant]
	if !found {
		return nil, userinput.Unknown("variant of "+s.ID, variant, s.Variants)
	}
	task := &Task{Scenario: s, Variant: variant, Cast: &Cast{}, Briefs: map[string]string{}}
	failed := func(file string, err error) (*Task, error) {
		if len(s.Variants) > 1 {
			err = fmt.Errorf("in variant %s: %w", variant, err)
		}
		return nil, s.errorIn(file, err)
	}
	if err := task.readParams(params); err != nil {
		return failed(variantsFile, err)
	}
	for _, level := range s.Levels {
		text, err := s.text(briefFile(level))
		if err == nil && strings.TrimSpace(text) == "" {
			err = errors.New("the brief is empty")
		}
		if err == nil {
			task.Briefs[level], err = fill(text, params, false)
		}
		if err != nil {
			return failed(briefFile(level), err)
		}
	}
	var err error
	if task.RulesExtra, err = fill(s.Engagement.RulesExtra, params, false); err != nil {
		return failed(engagementFile, fmt.Errorf("rules_extra: %w", err))
	}
	typos, err := s.decodeFile(castFile, params, task.Cast)
	if err == nil {
		err = task.Cast.settle()
	}
	if err != nil {
		return failed(castFile, err)
	}
	task.Warnings = slices.Concat(s.typos, typos)
	if err := task.readWalkthrough(params); err != nil {
		return failed(walkthroughFile, err)
	}
	return task, nil
}

func (t *Task) readParams(params object) (err error) {
	if t.Params, err = json.Marshal(params); err != nil {
		return err
	}
	if len(t.Params) > maxParamsBytes {
		return fmt.Errorf("its parameters pass the limit of %d KiB; keep large data in a file of the case", maxParamsBytes>>10)
	}
	var reserved ReservedParams
	if _, err := decode(params, &reserved); err != nil {
		return err
	}
	for _, name := range reserved.RightHere {
		t.RightHere = append(t.RightHere, strings.TrimSuffix(name, ".py"))
	}
	if t.Baseline, err = anchor("kpi_baseline", reserved.Baseline); err == nil {
		t.Reference, err = anchor("kpi_oracle", reserved.Reference)
	}
	return err
}

func anchor(key string, text json.Number) (*float64, error) {
	if text == "" {
		return nil, nil //nolint:nilnil // the variant gives none
	}
	number, err := userinput.Number(text.String())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	return &number, nil
}

func (t *Task) readWalkthrough(params object) error {
	s := t.Scenario
	if !s.Has(walkthroughFile) {
		return nil
	}
	parsed, err := s.parseFile(walkthroughFile, params)
	if err != nil {
		return err
	}
	var byVariant map[string][]Step
	if _, err := decode(parsed, &byVariant); err != nil {
		return err
	}
	for name := range byVariant {
		if !slices.Contains(s.Variants, name) {
			return userinput.Unknown("variant", name, s.Variants)
		}
	}
	name := t.Variant
	if byVariant[name] == nil {
		name = BaseVariant
	}
	if t.Walkthrough = byVariant[name]; t.Walkthrough == nil {
		return errors.New(`no steps for it, and none under "base"`)
	}
	for i, step := range t.Walkthrough {
		if err := t.checkStep(step); err != nil {
			return fmt.Errorf("%s[%d]: %w", name, i, err)
		}
	}
	return nil
}

func (t *Task) checkStep(step Step) error {
	actions := slices.DeleteFunc([]bool{step.Ask != "", step.WaitHours > 0, step.Inbox, step.Trial}, func(set bool) bool { return !set })
	switch {
	case len(actions) != 1:
		return errors.New("a step needs exactly one of ask, wait_hours, inbox and pilot")
	case step.Ask != "" && t.Cast.Person(step.Ask) == nil:
		return userinput.Unknown("person", step.Ask, t.Cast.IDs())
	case step.Ask != "" && step.Text == "":
		return errors.New("text: missing")
	case step.WaitHours > 0 && t.Cast.Clock == nil:
		return errors.New("a wait needs a clock in " + castFile)
	case step.Trial && !t.Scenario.HasTrials():
		return errors.New("a trial needs pilot.py")
	}
	return nil
}

// Questions reads the questions on which a router is measured; none if the case has no such file.
func (t *Task) Questions() ([]Question, error) {
	s := t.Scenario
	text, err := s.text(questionsFile)
	if err == nil {
		text, err = fill(text, s.params[t.Variant], true)
	}
	var questions []Question
	if err == nil {
		questions, err = t.Cast.ParseQuestions(text)
	}
	if err != nil {
		return nil, s.errorIn(questionsFile, err)
	}
	return questions, nil
}

// ParseQuestions reads JSON Lines of questions to this cast.
func (c *Cast) ParseQuestions(text string) ([]Question, error) {
	var questions []Question
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		parsed, err := parseJSON(line, i+1)
		if err != nil {
			return nil, fmt.Errorf("%w; each line must be one whole JSON object", err)
		}
		var question Question
		if _, err = decode(parsed, &question); err == nil {
			err = c.checkQuestion(question)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		questions = append(questions, question)
	}
	return questions, nil
}

func (c *Cast) checkQuestion(question Question) error {
	person := c.Person(question.To)
	switch {
	case person == nil:
		return userinput.Unknown("person", question.To, c.IDs())
	case question.Text == "":
		return errors.New("question: missing")
	case question.Topics == nil:
		return errors.New("topics: missing; write [] for a question that should reach none")
	}
	for _, id := range question.Topics {
		if person.Topic(id) == nil {
			return userinput.Unknown("topic of "+person.ID, id, namesOf(person.Topics, func(t Topic) string { return t.ID }))
		}
	}
	return nil
}
