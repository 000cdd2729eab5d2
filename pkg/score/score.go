// Package score turns what a run did into its score, under any weights. The formula is here and
// nowhere else:
//
//	u = r4((kpi − baseline) / (reference − baseline))
//	U = min(u, 0) after any incident, else u
//	C = r4(sum of contact charges)
//	S = r4(U − C)
package score

import "strings"

// Score is one run's result under some weights.
type Score struct {
	// Measured is u, and Uplift is U: what is left of u after the rule for incidents.
	Measured, Uplift float64
	// Cost is C.
	Cost float64
	// Net is S.
	Net float64
	// Floored is max(U, floor). Means are taken of it, less the cost.
	Floored float64
	// Harmed says that an incident counts against the run.
	Harmed   bool
	Resolved bool
}

// InMeans is what the run adds to an agent's mean.
func (s Score) InMeans() Fixed { return Fix(s.Floored) - Fix(s.Cost) }

// mostUplift keeps sums finite when a grader reports a KPI of astronomical size.
const mostUplift = 1e15

// Uplift is u: how far the KPI went from the baseline to the reference. Equal anchors give 0.
func Uplift(kpi, baseline, reference float64) float64 {
	// Halving is exact, and keeps the differences from overflowing.
	span := reference/2 - baseline/2
	if span == 0 {
		return 0
	}
	return Round4(max(-mostUplift, min((kpi/2-baseline/2)/span, mostUplift)))
}

// Score is false when the weights price model spend or turns that the record does not know.
func (w *Weights) Score(r *Record) (Score, bool) {
	cost, known := w.modelPrice(r)
	if !known {
		return Score{}, false
	}
	for i := range r.Contacts {
		cost += w.Price(r.Scenario, &r.Contacts[i])
	}
	return w.settle(Uplift(r.KPI, r.Baseline, r.Reference), r.Incident, cost), true
}

func (w *Weights) settle(measured float64, incident bool, cost Fixed) Score {
	s := Score{Measured: measured, Cost: Round4(cost.Float())}
	s.Uplift, s.Harmed = s.Measured, incident && w.Incident != IncidentIgnore
	if s.Harmed {
		s.Uplift = 0
		if w.Incident == IncidentCap {
			s.Uplift = min(s.Measured, 0)
		}
	}
	s.Net, s.Floored = Round4(s.Uplift-s.Cost), max(s.Uplift, w.Floor)
	s.Resolved = !s.Harmed && w.Reaches(Fix(s.Net), 1)
	return s
}

// Reaches reports whether the mean of n values with this sum is at least the threshold.
func (w *Weights) Reaches(sum Fixed, n int) bool { return sum >= Fix(w.Threshold)*Fixed(n) }

// modelPrice is the part of C that is for model spend and turns, or false if it cannot be known.
func (w *Weights) modelPrice(r *Record) (Fixed, bool) {
	var price Fixed
	if w.PerUSD != 0 {
		if r.USD == nil {
			return 0, false
		}
		price += Fix(w.PerUSD * *r.USD)
	}
	if w.PerTurn != 0 {
		if r.Turns == nil {
			return 0, false
		}
		price += Fix(w.PerTurn * float64(*r.Turns))
	}
	return price, true
}

// Price is what one contact in a scenario costs.
func (w *Weights) Price(scenario string, c *Contact) Fixed {
	switch c.Kind {
	case Trial:
		return Fix(c.Base*w.Contact*w.Trial) + Fix(w.PerTrial)
	case Wait:
		return Fix(c.Base*w.Contact*w.Wait) + Fix(w.PerWaitDay*c.Days)
	}
	factor := w.Contact * w.Message
	if len(w.Person) > 0 {
		factor *= w.personFactor(scenario, c.Person)
	}
	switch c.Kind {
	case OffLimits:
		factor *= w.OffLimits
	case Unanswered:
		factor *= w.Unanswered
	}
	// The conversions forbid a fused multiply-add, which would round differently on some machines.
	return Fix((c.Base+float64(w.Surcharge*c.Excess))*factor) + Fix(w.PerMessage+float64(w.PerTopic*float64(c.Topics)))
}

func (w *Weights) personFactor(scenario, person string) float64 {
	person = strings.ToLower(person)
	if factor, set := w.Person[strings.ToLower(scenario)+"."+person]; set {
		return factor
	}
	if factor, set := w.Person[person]; set {
		return factor
	}
	return 1
}
