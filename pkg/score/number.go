package score

import (
	"math"
	"strconv"
)

// Fixed is a whole number of billionths. Sums of them are exact, whatever their order, up to nine
// million; a float64 holds them so that absurd weights lose precision and never wrap around.
type Fixed float64

const billion = 1e9

// Fix rounds to the nearest billionth.
func Fix(x float64) Fixed { return Fixed(math.RoundToEven(x * billion)) }

// Float undoes Fix. It is never −0.
func (f Fixed) Float() float64 { return f.Over(1) }

// Over divides a sum by the number of its terms. It is never −0.
func (f Fixed) Over(n int) float64 {
	if f == 0 {
		return 0
	}
	return float64(f) / (float64(n) * billion)
}

// Round4 rounds to four decimals as strconv.FormatFloat does. It is never −0.
func Round4(x float64) float64 {
	scaled := float64(x * 1e4)
	nearest := math.RoundToEven(scaled)
	rounded := nearest / 1e4
	// Only near a tie can the product's own rounding change the answer.
	if math.Abs(scaled-nearest) > 0.499 || math.Abs(x) > 1e6 {
		rounded, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', 4, 64), 64) // it was just formatted
	}
	if rounded == 0 {
		return 0
	}
	return rounded
}
