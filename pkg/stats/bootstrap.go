package stats

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/fdegym/fdegym/pkg/memo"
)

// Interval is the low and the high end of a 95% interval.
type Interval [2]float64

// Percentiles returns the central 95% of the values, which it sorts.
func Percentiles(values []float64) Interval {
	slices.Sort(values)
	return Interval{stat.Quantile(0.025, stat.Empirical, values, nil), stat.Quantile(0.975, stat.Empirical, values, nil)}
}

// Bootstrap draws resamples. Equal seeds and clusters give equal draws, on every machine.
//
// Its methods take the cluster of each value, numbered from 0 without gaps. A resample draws as many
// clusters as there are, with replacement, and takes the mean of all the values in them.
type Bootstrap struct {
	Seed      uint64
	Resamples int

	kept *memo.Cache[[]float64]
}

// mostKept bounds the numbers in one set of draws that is kept.
const mostKept = 1 << 20

// Remembering returns a bootstrap that keeps its latest draws, since they take most of an
// interval's time. Its seed and size must not be changed.
func (b Bootstrap) Remembering() Bootstrap {
	b.kept = memo.New[[]float64](2)
	return b
}

// draw calls use with how often each resample has drawn each cluster.
func (b Bootstrap) draw(clusters int, use func(resample int, times []float64)) {
	if b.kept == nil || clusters*b.Resamples > mostKept {
		b.drawAnew(clusters, use)
		return
	}
	all, _ := b.kept.Get(context.Background(), strconv.Itoa(clusters), func() ([]float64, error) {
		all := make([]float64, 0, clusters*b.Resamples)
		b.drawAnew(clusters, func(_ int, times []float64) { all = append(all, times...) })
		return all, nil
	})
	for resample := range b.Resamples {
		use(resample, all[resample*clusters:][:clusters])
	}
}

func (b Bootstrap) drawAnew(clusters int, use func(resample int, times []float64)) {
	random := rand.New(rand.NewPCG(b.Seed, 0))
	times := make([]float64, clusters)
	for resample := range b.Resamples {
		clear(times)
		for range clusters {
			times[random.IntN(clusters)]++
		}
		use(resample, times)
	}
}

// Interval is the percentile interval of the mean of one or more values.
func (b Bootstrap) Interval(values []float64, clusters []int) Interval {
	count := slices.Max(clusters) + 1
	sums, sizes := make([]float64, count), make([]float64, count)
	for i, cluster := range clusters {
		sums[cluster] += values[i]
		sizes[cluster]++
	}
	means := make([]float64, b.Resamples)
	b.draw(count, func(resample int, times []float64) {
		means[resample] = floats.Dot(times, sums) / floats.Dot(times, sizes)
	})
	return Percentiles(means)
}

// Paired holds the draws of Interval, to apply the same ones to many series.
type Paired struct {
	// times has a row for each value and a column for each resample.
	times *mat.Dense
	sizes []float64
}

// Paired draws for series of one or more values.
func (b Bootstrap) Paired(clusters []int) Paired {
	p := Paired{times: mat.NewDense(len(clusters), b.Resamples, nil), sizes: make([]float64, b.Resamples)}
	b.draw(slices.Max(clusters)+1, func(resample int, times []float64) {
		for i, cluster := range clusters {
			p.times.Set(i, resample, times[cluster])
			p.sizes[resample] += times[cluster]
		}
	})
	return p
}

// Means fills each row of means with the resampled means of that row of series.
func (p Paired) Means(means, series *mat.Dense) {
	means.Mul(series, p.times)
	for row := range means.RawMatrix().Rows {
		floats.Div(means.RawRowView(row), p.sizes)
	}
}
