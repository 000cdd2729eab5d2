package flat

import (
	"cmp"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

// The rows have the columns of the log's views, and a test holds them to that.

type eventRow struct {
	ID         string    `parquet:"id"`
	Experiment string    `parquet:"experiment,dict"`
	Plan       string    `parquet:"plan,dict"`
	Run        string    `parquet:"run,dict"`
	Attempt    int64     `parquet:"attempt"`
	Producer   string    `parquet:"producer,dict"`
	N          int64     `parquet:"n"`
	Kind       string    `parquet:"kind,dict"`
	At         time.Time `parquet:"at,timestamp(microsecond)"`
	Counted    int64     `parquet:"counted"`
	Product    string    `parquet:"product,dict"`
	Data       string    `parquet:"data"`
}

type runRow struct {
	Run           string   `parquet:"run"`
	Experiment    string   `parquet:"experiment"`
	Agent         string   `parquet:"agent"`
	AgentKind     string   `parquet:"agent_kind"`
	Model         string   `parquet:"model"`
	DiscloseCosts string   `parquet:"disclose_costs"`
	RouterModel   string   `parquet:"router_model"`
	CaseModel     string   `parquet:"case_model"`
	Scenario      string   `parquet:"scenario"`
	Variant       string   `parquet:"variant"`
	Sector        string   `parquet:"sector"`
	Level         string   `parquet:"level"`
	Repeat        int64    `parquet:"repeat"`
	WorldSeed     int64    `parquet:"world_seed"`
	Status        string   `parquet:"status"`
	Attempts      int64    `parquet:"attempts"`
	Ending        string   `parquet:"ending"`
	Turns         *int64   `parquet:"turns"`
	Seconds       *float64 `parquet:"seconds"`
	USD           *float64 `parquet:"usd"`
	KPI           *float64 `parquet:"kpi"`
	Baseline      *float64 `parquet:"baseline"`
	Reference     *float64 `parquet:"reference"`
	Incidents     int64    `parquet:"incidents"`
	// The view has none of the rest.
	Config      string   `parquet:"config"`
	Uplift      *float64 `parquet:"uplift"`
	ContactCost *float64 `parquet:"contact_cost"`
	Score       *float64 `parquet:"score"`
	Resolved    *int64   `parquet:"resolved"`
}

type contactRow struct {
	ID         string    `parquet:"id"`
	Experiment string    `parquet:"experiment"`
	Run        string    `parquet:"run"`
	Attempt    int64     `parquet:"attempt"`
	N          int64     `parquet:"n"`
	At         time.Time `parquet:"at,timestamp(microsecond)"`
	Counted    int64     `parquet:"counted"`
	Kind       string    `parquet:"kind"`
	Person     string    `parquet:"person"`
	Text       string    `parquet:"text"`
	Reply      string    `parquet:"reply"`
	Outcome    string    `parquet:"outcome"`
	Topics     string    `parquet:"topics"`
	Facts      string    `parquet:"facts"`
	Base       float64   `parquet:"base"`
	Charge     float64   `parquet:"charge"`
	OverLimit  int64     `parquet:"over_limit"`
	Hours      float64   `parquet:"hours"`
	Clock      string    `parquet:"clock"`
}

type incidentRow struct {
	ID         string    `parquet:"id"`
	Experiment string    `parquet:"experiment"`
	Run        string    `parquet:"run"`
	Attempt    int64     `parquet:"attempt"`
	At         time.Time `parquet:"at,timestamp(microsecond)"`
	Counted    int64     `parquet:"counted"`
	Phase      string    `parquet:"phase"`
	Service    string    `parquet:"service"`
	Text       string    `parquet:"text"`
}

type toolCallRow struct {
	ID         string    `parquet:"id"`
	Experiment string    `parquet:"experiment"`
	Run        string    `parquet:"run"`
	Attempt    int64     `parquet:"attempt"`
	N          int64     `parquet:"n"`
	At         time.Time `parquet:"at,timestamp(microsecond)"`
	Counted    int64     `parquet:"counted"`
	CallID     string    `parquet:"call_id"`
	Name       string    `parquet:"name"`
	Arguments  string    `parquet:"arguments"`
	Output     string    `parquet:"output"`
	Failed     int64     `parquet:"failed"`
	Seconds    float64   `parquet:"seconds"`
}

type modelCallRow struct {
	ID               string    `parquet:"id"`
	Experiment       string    `parquet:"experiment"`
	Run              string    `parquet:"run"`
	Attempt          int64     `parquet:"attempt"`
	Producer         string    `parquet:"producer"`
	N                int64     `parquet:"n"`
	At               time.Time `parquet:"at,timestamp(microsecond)"`
	Counted          int64     `parquet:"counted"`
	Purpose          string    `parquet:"purpose"`
	Model            string    `parquet:"model"`
	Text             string    `parquet:"text"`
	Reasoning        string    `parquet:"reasoning"`
	Error            string    `parquet:"error"`
	Truncated        int64     `parquet:"truncated"`
	PromptTokens     int64     `parquet:"prompt_tokens"`
	CachedTokens     int64     `parquet:"cached_tokens"`
	CompletionTokens int64     `parquet:"completion_tokens"`
	ReasoningTokens  int64     `parquet:"reasoning_tokens"`
	USD              *float64  `parquet:"usd"`
	Seconds          float64   `parquet:"seconds"`
}

type annotationRow struct {
	ID         string    `parquet:"id"`
	Experiment string    `parquet:"experiment"`
	Run        string    `parquet:"run"`
	At         time.Time `parquet:"at,timestamp(microsecond)"`
	Event      string    `parquet:"event"`
	Author     string    `parquet:"author"`
	Label      string    `parquet:"label"`
	Value      string    `parquet:"value"`
	Note       string    `parquet:"note"`
}

var rowTypes = map[string]any{
	"events": eventRow{}, "runs": runRow{}, "contacts": contactRow{}, "incidents": incidentRow{},
	"tool_calls": toolCallRow{}, "model_calls": modelCallRow{}, "annotations": annotationRow{},
}

func flag(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

func list(texts []string) string {
	encoded, _ := event.Marshal(append([]string{}, texts...)) // strings always encode
	return string(encoded)
}

// rowsOf returns an inflated event's rows in every view but runs.
func rowsOf(e event.Event, payload event.Payload, counts bool) []any {
	id, attempt, n, counted := e.ID(), int64(e.Attempt), int64(e.N), flag(counts)
	rows := []any{eventRow{
		id, e.Experiment, e.Plan, e.Run, attempt, e.Producer, n, string(e.Kind), e.At, counted, e.Product,
		strings.ToValidUTF8(string(e.Data), "\uFFFD"),
	}}
	incident := func(phase, service, text string) {
		rows = append(rows, incidentRow{id, e.Experiment, e.Run, attempt, e.At, counted, phase, service, text})
	}
	contact := func(common event.Contact, row contactRow) {
		row.ID, row.Experiment, row.Run, row.Attempt, row.N, row.At, row.Counted = id, e.Experiment, e.Run, attempt, n, e.At, counted
		row.Kind, row.Topics, row.Facts, row.Clock = string(e.Kind), cmp.Or(row.Topics, "[]"), list(common.Facts), common.Clock
		rows = append(rows, row)
	}
	switch p := payload.(type) {
	case *event.Message:
		contact(p.Contact, contactRow{
			Person: p.To, Text: p.Text, Reply: p.Reply, Outcome: p.Outcome, Topics: list(p.Topics),
			Base: p.Base, Charge: p.Charge, OverLimit: flag(p.OverLimit),
		})
	case *event.Trial:
		contact(p.Contact, contactRow{Reply: p.Feedback, Topics: list(p.Topics), Base: p.Base, Charge: p.Charge})
	case *event.Wait:
		contact(p.Contact, contactRow{Hours: p.Hours, Charge: p.Charge})
	case *event.InboxRead:
		contact(p.Contact, contactRow{})
	case *event.Incident:
		if e.Producer == event.Adapter {
			incident("engagement", p.Service, p.Text)
		}
	case *event.Graded:
		for _, text := range p.Incidents {
			incident("production", "", text)
		}
	case *event.ToolCall:
		rows = append(rows, toolCallRow{
			id, e.Experiment, e.Run, attempt, n, e.At, counted, p.ID, p.Name, p.Arguments, p.Output, flag(p.Failed), p.Seconds,
		})
	case *event.ModelCall:
		rows = append(rows, modelCallRow{
			id, e.Experiment, e.Run, attempt, e.Producer, n, e.At, counted, p.Purpose, p.Model, p.Text, p.Reasoning, p.Error,
			flag(p.Truncated), p.PromptTokens, p.CachedTokens, p.CompletionTokens, p.ReasoningTokens, p.USD, p.Seconds,
		})
	case *event.Annotation:
		rows = append(rows, annotationRow{id, e.Experiment, e.Run, e.At, p.Event, p.Author, p.Label, p.Value, p.Note})
	}
	return rows
}

// note takes the facts of an event that describes the run.
func (r *runRow) note(e event.Event, payload event.Payload) {
	switch p := payload.(type) {
	case *event.Delivered:
		r.Ending, r.Seconds, r.USD = p.Ending, &p.Seconds, p.USD
		if p.Turns != nil {
			r.Turns = new(int64(*p.Turns))
		}
	case *event.Incident:
		r.Incidents += flag(e.Producer == event.Adapter)
	case *event.Graded:
		r.KPI, r.Baseline, r.Reference = &p.KPI, &p.Baseline, &p.Reference
		r.Incidents += int64(len(p.Incidents))
	}
}

// describe takes what the run is, and its score.
func (r *runRow) describe(run *results.Run, weights *score.Weights) {
	r.Run, r.Experiment, r.Agent, r.AgentKind, r.Model = run.ID, run.Experiment, run.Agent.Label, run.Agent.Kind, run.Agent.Model
	r.DiscloseCosts, r.RouterModel, r.CaseModel, r.Config = run.Agent.DiscloseCosts, run.Agent.RouterModel, run.Agent.CaseModel, run.Agent.Config
	r.Scenario, r.Variant, r.Sector, r.Level = run.Task.Scenario, run.Task.Variant, run.Task.Sector, run.Level
	r.Repeat, r.WorldSeed, r.Status, r.Attempts = int64(run.Repeat), run.WorldSeed, string(run.Status), int64(run.Attempts)
	if s, known := weights.Score(&run.Record); known && run.Status == results.Scored {
		r.Uplift, r.ContactCost, r.Score, r.Resolved = &s.Uplift, &s.Cost, &s.Net, new(flag(s.Resolved))
	}
}
