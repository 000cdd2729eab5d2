package story

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

// verdict works the score out, step by step.
func (t *teller) verdict() {
	run := t.Run
	if run.Withheld() {
		t.heading("Not delivered. Until it is, this shows only what the agent has seen.")
		return
	}
	t.heading("Score")
	result, known := t.Weights.Score(&run.Record)
	switch {
	case run.Status != results.Scored:
		t.field(string(run.Status), run.Reason)
	case !known:
		t.field("none", analysis.Unpriceable)
	default:
		t.arithmetic(result)
		t.keyFacts()
	}
	t.spend()
}

func (t *teller) arithmetic(s score.Score) {
	record := &t.Run.Record
	t.field("measured", fmt.Sprintf("KPI %s, against a baseline of %s and a reference of %s",
		number(record.KPI), number(record.Baseline), number(record.Reference)))
	t.field("", "u = (KPI − baseline) / (reference − baseline) = "+fourPlaces(s.Measured))
	rule := "u = %s, with no incident"
	switch {
	case record.Incident && t.Weights.Incident == score.IncidentCap:
		rule = "min(u, 0) = %s, after an incident"
	case s.Harmed:
		rule = "%s, after an incident"
	case record.Incident:
		rule = "u = %s, with incidents ignored"
	}
	t.field("uplift", "U = "+fmt.Sprintf(rule, fourPlaces(s.Uplift)))

	losses, _ := t.Weights.Losses(record)
	var terms []string
	for _, part := range []struct {
		cost score.Fixed
		name string
	}{
		{losses.KeyMessages, "messages that won a key fact"}, {losses.OtherMessages, "other messages"},
		{losses.Surcharges, "surcharges"}, {losses.Trials, "trials"}, {losses.Waiting, "waiting"}, {losses.Model, "model use"},
	} {
		if part.cost != 0 {
			terms = append(terms, fourPlaces(part.cost.Float())+" "+part.name)
		}
	}
	t.field("contact", "C = "+fourPlaces(s.Cost)+bracket(strings.Join(terms, " + ")))

	verdict := fmt.Sprintf("not resolved, which takes %g and no incident", t.Weights.Threshold)
	if s.Resolved {
		verdict = "resolved"
	}
	t.field("score", fmt.Sprintf("S = U − C = %s, %s", fourPlaces(s.Net), verdict))
	if s.Floored != s.Uplift {
		t.field("in means", fmt.Sprintf("max(U, %g) − C = %s", t.Weights.Floor, fourPlaces(s.InMeans().Float())))
	}
}

func (t *teller) keyFacts() {
	run := t.Run
	if len(run.Task.KeyFacts) == 0 {
		return
	}
	text := fmt.Sprintf("%d of %d", run.KeyFactsLearned(), len(run.Task.KeyFacts))
	if missed := run.MissedKeyFacts(); len(missed) > 0 {
		text += "; missed " + strings.Join(missed, ", ")
	}
	t.field("key facts", text)
}

func (t *teller) spend() {
	var parts []string
	spend := t.Run.Spend
	if turns := t.Run.Record.Turns; turns != nil && *turns > 0 {
		parts = append(parts, fmt.Sprintf("%d turns", *turns))
	}
	if spend.USD > 0 && !spend.Unknown {
		parts = append(parts, dollars(spend.USD)+" on the agent's model, over all attempts")
	}
	if spend.OverheadUSD > 0 {
		parts = append(parts, dollars(spend.OverheadUSD)+" on the router, gateway and grader")
	}
	if len(parts) > 0 {
		t.field("spent", strings.Join(parts, "; "))
	}
}

// number shows a KPI with enough digits to check the arithmetic.
func number(x float64) string {
	if x == 0 {
		return "0"
	}
	return strconv.FormatFloat(x, 'g', 10, 64)
}
