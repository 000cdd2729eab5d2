package analysis

import (
	"math"

	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/pkg/stats"
)

// average is a mean in the making. It is exact, so the order of its terms changes nothing.
type average struct {
	sum score.Fixed
	n   int
}

func (a *average) add(value score.Fixed) { a.sum, a.n = a.sum+value, a.n+1 }

func (a *average) addFloat(value float64) { a.add(score.Fix(value)) }

// addMean adds another mean as one term, if it exists.
func (a *average) addMean(other average) {
	if other.n > 0 {
		a.add(other.fixed())
	}
}

// fixed needs at least one term.
func (a average) fixed() score.Fixed { return whole(float64(a.sum) / float64(a.n)) }

// value is nil when there are no terms.
func (a average) value() *float64 {
	if a.n == 0 {
		return nil
	}
	return new(a.fixed().Float())
}

func meanOf(values []score.Fixed) average {
	var mean average
	for _, value := range values {
		mean.add(value)
	}
	return mean
}

func whole(billionths float64) score.Fixed { return score.Fixed(math.RoundToEven(billionths)) }

// points converts an interval from billionths.
func points(interval stats.Interval) *stats.Interval {
	return &stats.Interval{whole(interval[0]).Float(), whole(interval[1]).Float()}
}

// tidy drops the digits that may differ between machines.
func tidy(x float64) float64 { return score.Fix(x).Float() }

// share is nil when there is no whole.
func share(part, of int) *float64 {
	return average{sum: score.Fix(float64(part)), n: of}.value()
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
