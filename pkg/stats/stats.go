// Package stats holds the statistics of comparisons: seeded bootstraps, ranks and pass^k.
package stats

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"
)

// PassK is the chance that k of n trials, drawn without replacement, are all among those that
// passed. It is the unbiased estimate of passing k times in a row. It needs k ≤ n.
func PassK(n, passed, k int) float64 {
	chance := 1.0
	for i := range k {
		chance *= float64(max(passed-i, 0)) / float64(n-i)
	}
	return chance
}

// Rank is 1 for the highest of the values. Equal values share the better rank.
func Rank(value float64, values []float64) int {
	rank := 1
	for _, other := range values {
		if other > value {
			rank++
		}
	}
	return rank
}

// RankShares takes the resampled means of several series. For each series, it returns the share of
// resamples in which it comes first, second and so on. Series that tie split their places evenly.
func RankShares(series [][]float64) [][]float64 {
	shares := make([][]float64, len(series))
	means := make([]float64, len(series))
	for i := range shares {
		shares[i] = make([]float64, len(series))
	}
	if len(series) == 0 {
		return shares
	}
	// Resamples are alike, so the last one's order is nearly sorted already.
	order := make([]int, len(series))
	for i := range order {
		order[i] = i
	}
	for resample := range series[0] {
		for i := range series {
			means[i] = series[i][resample]
		}
		slices.SortFunc(order, func(a, b int) int {
			if means[a] > means[b] {
				return -1
			} else if means[a] < means[b] {
				return 1
			}
			return 0
		})
		for first, end := 0, 0; first < len(order); first = end {
			for end < len(order) && means[order[end]] == means[order[first]] {
				end++
			}
			for _, i := range order[first:end] {
				for place := first; place < end; place++ {
					shares[i][place] += 1 / float64(end-first)
				}
			}
		}
	}
	for _, places := range shares {
		for place := range places {
			places[place] /= float64(len(series[0]))
		}
	}
	return shares
}

// Spearman is the rank correlation of paired values. It is false for fewer than three pairs, and
// when either side does not vary.
func Spearman(x, y []float64) (float64, bool) {
	if len(x) < 3 {
		return 0, false
	}
	rho := stat.Correlation(midranks(x), midranks(y), nil)
	return rho, !math.IsNaN(rho)
}

// midranks gives tied values the mean of their places.
func midranks(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	ranks := make([]float64, len(values))
	for i, value := range values {
		below, _ := slices.BinarySearch(sorted, value)
		upTo := sort.Search(len(sorted), func(j int) bool { return sorted[j] > value })
		ranks[i] = float64(below+1+upTo) / 2
	}
	return ranks
}
