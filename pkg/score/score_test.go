package score_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/score"
)

func weights(t testing.TB, assignments string) *score.Weights {
	t.Helper()
	w := score.Default()
	for assignment := range strings.FieldsSeq(assignments) {
		if err := w.Assign(assignment); err != nil {
			t.Fatal(err)
		}
	}
	return &w
}

func TestScore(t *testing.T) {
	for _, c := range []struct {
		kpi, baseline, reference float64
		incident                 bool
		cost                     float64
		weights                  string
		u, uplift, net, inMeans  float64
		resolved                 bool
	}{
		{190, 100, 200, false, 0.1, "", 0.9, 0.9, 0.8, 0.8, true},
		{190, 100, 200, true, 0.1, "", 0.9, 0, -0.1, -0.1, false},
		{70, 100, 200, true, 0.05, "", -0.3, -0.3, -0.35, -0.35, false},
		{140, 50, 20, false, 0.2, "", -3, -3, -3.2, -1.2, false},
		{14, 50, 20, false, 0, "", 1.2, 1.2, 1.2, 1.2, true},
		{7, 5, 5, false, 0, "", 0, 0, 0, 0, false},
		{50, 50, 20, false, 0, "", 0, 0, 0, 0, false},
		{1, 0, 3, false, 0, "", 0.3333, 0.3333, 0.3333, 0.3333, false},
		{1e308, -1e308, 1e308, false, 0, "", 1, 1, 1, 1, true},
		{70, 100, 200, true, 0.05, "incident=zero", -0.3, 0, -0.05, -0.05, false},
		{190, 100, 200, true, 0.1, "incident=ignore", 0.9, 0.9, 0.8, 0.8, true},
		{190, 100, 200, true, 0, "threshold=0", 0.9, 0, 0, 0, false},
		{140, 50, 20, false, 0.2, "floor=0", -3, -3, -3.2, -0.2, false},
		{190, 100, 200, false, 0.1, "threshold=0.8001", 0.9, 0.9, 0.8, 0.8, false},
	} {
		s, _ := weights(t, c.weights).Score(&score.Record{
			KPI: c.kpi, Baseline: c.baseline, Reference: c.reference, Incident: c.incident, Contacts: []score.Contact{{Base: c.cost}},
		})
		// Printing tells −0 from 0.
		got, want := fmt.Sprint(s.Measured, s.Uplift, s.Net, s.InMeans().Float(), s.Resolved), fmt.Sprint(c.u, c.uplift, c.net, c.inMeans, c.resolved)
		if got != want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestEachWeight(t *testing.T) {
	record := score.Record{Scenario: "Dock", USD: new(2.0), Turns: new(10)}
	for _, payload := range []event.Payload{
		&event.Message{To: "Ana", Outcome: event.OutcomeAnswered, Answers: 2, Base: 0.01, Charge: 0.03},
		&event.Message{To: "bo", Outcome: event.OutcomeUnanswered, Base: 0.02, Charge: 0.02},
		&event.Message{To: "ceo", Outcome: event.OutcomeOffLimits, Base: 0.1, Charge: 0.1},
		&event.Message{To: "cy", Outcome: event.OutcomeAnswered, Charge: 0.005}, // imported, with no rate
		&event.Message{To: "di", Outcome: event.OutcomeGone},
		&event.Message{To: "bo", Outcome: event.OutcomeRefused},
		&event.Trial{Base: 0.03, Charge: 0.04},
		&event.Wait{Hours: 36, Charge: 0.06},
		&event.InboxRead{},
	} {
		if contact, priced := score.ContactOf(payload); priced {
			record.Contacts = append(record.Contacts, contact)
		}
	}
	for assignments, want := range map[string]float64{
		"": 0.255, "contact=2": 0.51, "message=0": 0.1, "trial=2": 0.295, "wait=0": 0.195,
		"surcharge=0": 0.235, "off_limits=3": 0.455, "unanswered=0": 0.235,
		"person.ana=2": 0.285, "person.dock.ana=3 person.ana=2": 0.315, "person.other.ana=3": 0.255,
		"per_message=0.01": 0.295, "per_trial=0.1": 0.355, "per_wait_day=0.1": 0.405, "per_topic=0.01": 0.275,
		"per_usd=0.1": 0.455, "per_turn=0.01": 0.355,
		"contact=0 per_message=0.01": 0.04,
		"contact=2 message=3 person.ana=5 surcharge=0.5 off_limits=0 trial=0.5": 0.6 + 0.12 + 0.03 + 0.04 + 0.12,
	} {
		if s, _ := weights(t, assignments).Score(&record); s.Cost != want {
			t.Errorf("%q: C = %v, want %v", assignments, s.Cost, want)
		}
	}
}

func TestUnknownModelUseHasNoScore(t *testing.T) {
	for assignments, want := range map[string]bool{"": true, "per_usd=1": false, "per_turn=1": false} {
		if _, known := weights(t, assignments).Score(&score.Record{}); known != want {
			t.Errorf("%q: known = %v", assignments, known)
		}
	}
}

func TestRound4IsFormatFloat(t *testing.T) {
	check := func(x float64) {
		want, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', 4, 64), 64)
		if got := score.Round4(x); got != want || got == 0 && math.Signbit(got) {
			t.Fatalf("Round4(%v) = %v, want %v", x, got, want)
		}
	}
	for i := -40_000; i <= 40_000; i++ {
		tie := float64(i) / 20_000
		check(tie)
		check(math.Nextafter(tie, 9))
		check(math.Nextafter(tie, -9))
		check(float64(i) / 7)
		check(float64(i)*1e5 + 0.00005)
	}
}

var costKeys = []string{
	"contact", "message", "trial", "wait", "surcharge", "off_limits", "unanswered", "person.a", "person.s.b",
	"per_message", "per_trial", "per_wait_day", "per_topic", "per_usd", "per_turn",
}

func drawRecord(t *rapid.T) *score.Record {
	price := rapid.Float64Range(0, 0.3)
	return &score.Record{
		Scenario: "s", KPI: rapid.Float64Range(-300, 300).Draw(t, "kpi"), Baseline: 40, Reference: rapid.SampledFrom([]float64{10, 40, 110}).Draw(t, "reference"),
		Incident: rapid.Bool().Draw(t, "incident"), USD: new(price.Draw(t, "usd")), Turns: new(rapid.IntRange(0, 9).Draw(t, "turns")),
		Contacts: rapid.SliceOf(rapid.Custom(func(t *rapid.T) score.Contact {
			return score.Contact{
				Kind: score.ContactKind(rapid.IntRange(0, int(score.Wait)).Draw(t, "kind")), WonKeyFact: rapid.Bool().Draw(t, "won"),
				Person: rapid.SampledFrom([]string{"a", "b"}).Draw(t, "person"), Topics: rapid.Int32Range(0, 4).Draw(t, "topics"),
				Base: price.Draw(t, "base"), Excess: price.Draw(t, "excess"), Days: price.Draw(t, "days"),
			}
		})).Draw(t, "contacts"),
	}
}

func drawWeights(t *rapid.T) score.Weights {
	w := score.Default()
	w.Incident = rapid.SampledFrom([]score.IncidentRule{score.IncidentCap, score.IncidentZero, score.IncidentIgnore}).Draw(t, "rule")
	for _, key := range costKeys {
		if err := w.Set(key, fmt.Sprint(rapid.Float64Range(0, 4).Draw(t, key))); err != nil {
			t.Fatal(err)
		}
	}
	return w
}

func TestRaisingACostNeverRaisesAScore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record, cheap, by := drawRecord(t), drawWeights(t), rapid.Float64Range(0, 3).Draw(t, "by")
		before, _ := cheap.Score(record)
		for _, key := range costKeys {
			dear := cheap
			if err := dear.Set(key, fmt.Sprint(cheap.Values()[key].(float64)+by)); err != nil {
				t.Fatal(err)
			}
			if after, _ := dear.Score(record); after.Net > before.Net || after.InMeans() > before.InMeans() || after.Resolved && !before.Resolved {
				t.Fatalf("raising %s took %+v to %+v", key, before, after)
			}
		}
	})
}

func TestTheOrderOfContactsChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record, w := drawRecord(t), drawWeights(t)
		before, _ := w.Score(record)
		slices.Reverse(record.Contacts)
		if after, _ := w.Score(record); after != before {
			t.Fatalf("%+v became %+v", before, after)
		}
	})
}

func TestABatchScoresAsSingleRecordsDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first, second, w := drawRecord(t), drawRecord(t), drawWeights(t)
		elsewhere, unpriced := *first, *second
		elsewhere.Scenario, unpriced.USD = "other", nil
		var batch score.Batch
		var want []score.Score
		for _, record := range []*score.Record{first, &unpriced, second, &elsewhere, first} {
			s, _ := w.Score(record)
			batch.Add(record)
			want = append(want, s)
		}
		if got := batch.Scores(nil, &w); !slices.Equal(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestLossesAddUpExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record, w := drawRecord(t), drawWeights(t)
		s, _ := w.Score(record)
		l, _ := w.Losses(record)
		sum := l.Shortfall + l.Incident + l.KeyMessages + l.OtherMessages + l.Surcharges + l.Trials + l.Waiting + l.Model
		if sum != score.Fix(1)-score.Fix(s.Net) {
			t.Fatalf("%+v does not add up to 1 − %v", l, s.Net)
		}
		if min(l.KeyMessages, l.OtherMessages, l.Surcharges, l.Trials, l.Waiting, l.Model) < 0 {
			t.Fatalf("a cost is negative in %+v", l)
		}
	})
}

func TestCostsThatRoundAwayAreNoLosses(t *testing.T) {
	record := &score.Record{Contacts: []score.Contact{{Base: 0.00002}, {Kind: score.Trial, Base: 0.00002}}}
	if l, _ := weights(t, "").Losses(record); l != (score.Losses{Shortfall: score.Fix(1)}) {
		t.Errorf("got %+v", l)
	}
}
