package score

import (
	"cmp"
	"slices"
)

// Losses says where a run's points went. The parts add up to exactly 1 − S.
type Losses struct {
	// Shortfall is 1 − u, which is negative for a run that beat the reference.
	Shortfall Fixed
	// Incident is u − U.
	Incident Fixed
	// KeyMessages won a new key fact, and OtherMessages did not. Neither includes Surcharges.
	KeyMessages, OtherMessages, Surcharges Fixed
	Trials, Waiting                        Fixed
	// Model is the price of model spend and turns.
	Model Fixed
}

// Losses is false where Score is.
func (w *Weights) Losses(r *Record) (Losses, bool) {
	s, known := w.Score(r)
	if !known {
		return Losses{}, false
	}
	l := Losses{Shortfall: Fix(1) - Fix(s.Measured), Incident: Fix(s.Measured) - Fix(s.Uplift)}
	l.Model, _ = w.modelPrice(r)
	for _, c := range r.Contacts {
		price := w.Price(r.Scenario, &c)
		c.Excess = 0
		base := w.Price(r.Scenario, &c)
		l.Surcharges += price - base
		switch {
		case c.Kind == Trial:
			l.Trials += base
		case c.Kind == Wait:
			l.Waiting += base
		case c.WonKeyFact:
			l.KeyMessages += base
		default:
			l.OtherMessages += base
		}
	}
	// C is rounded to four decimals. The largest costs take the difference, as far as they can.
	costs := []*Fixed{&l.KeyMessages, &l.OtherMessages, &l.Surcharges, &l.Trials, &l.Waiting, &l.Model}
	slices.SortStableFunc(costs, func(a, b *Fixed) int { return cmp.Compare(*b, *a) })
	rest := Fix(s.Cost)
	for _, cost := range costs {
		rest -= *cost
	}
	for _, cost := range costs {
		taken := max(rest, min(-*cost, 0))
		*cost, rest = *cost+taken, rest-taken
	}
	*costs[0] += rest
	return l, true
}
