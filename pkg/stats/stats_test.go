package stats_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/mat"

	"github.com/fdegym/fdegym/pkg/stats"
)

// sample has so many clusters of ones and of zeros, each of the given size.
func sample(ones, oneSize, zeros, zeroSize int) (values []float64, clusters []int) {
	for cluster := range ones + zeros {
		value, size := 1.0, oneSize
		if cluster >= ones {
			value, size = 0, zeroSize
		}
		for range size {
			values, clusters = append(values, value), append(clusters, cluster)
		}
	}
	return values, clusters
}

// The number of ones in a resample is binomial, so these intervals come from its tables.
func TestIntervalAgreesWithTheExactBootstrap(t *testing.T) {
	for _, c := range []struct {
		ones, oneSize, zeros, zeroSize int
		want                           stats.Interval
	}{
		// B(20, 0.3): F(1) = 0.008, F(2) = 0.035, F(9) = 0.952, F(10) = 0.983.
		{6, 1, 14, 1, stats.Interval{0.1, 0.5}},
		// Copies within a cluster add no certainty.
		{6, 5, 14, 5, stats.Interval{0.1, 0.5}},
		// B(4, 0.25): F(0) = 0.316, F(2) = 0.949, F(3) = 0.996. Three ones come with three zeros.
		{1, 1, 3, 3, stats.Interval{0, 0.5}},
		{1, 1, 0, 0, stats.Interval{1, 1}},
	} {
		if got := (stats.Bootstrap{Seed: 1, Resamples: 20_000}).Interval(sample(c.ones, c.oneSize, c.zeros, c.zeroSize)); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestSeededIntervalsAreNearTheNormalOneAndPairedAgrees(t *testing.T) {
	var values []float64
	var clusters []int
	for i := range 400 {
		values, clusters = append(values, float64(i)), append(clusters, i)
	}
	// The mean is 199.5, and its standard error is sqrt((400² − 1) / 12 / 400) = 5.7735.
	want := stats.Interval{199.5 - 1.96*5.7735, 199.5 + 1.96*5.7735}
	bootstrap := stats.Bootstrap{Seed: 1, Resamples: 4000}
	got := bootstrap.Interval(values, clusters)
	if math.Abs(got[0]-want[0]) > 0.75 || math.Abs(got[1]-want[1]) > 0.75 {
		t.Errorf("got %v, want about %v", got, want)
	}
	if other := (stats.Bootstrap{Seed: 2, Resamples: 4000}).Interval(values, clusters); other == got {
		t.Error("the seed changes nothing")
	}
	means := mat.NewDense(1, bootstrap.Resamples, nil)
	bootstrap.Paired(clusters).Means(means, mat.NewDense(1, len(values), values))
	if paired := stats.Percentiles(means.RawRowView(0)); paired != got {
		t.Errorf("paired draws give %v, not %v", paired, got)
	}
}

func TestPercentiles(t *testing.T) {
	var values []float64
	for i := 2000; i > 0; i-- {
		values = append(values, float64(i))
	}
	if got := stats.Percentiles(values); got != (stats.Interval{50, 1950}) {
		t.Errorf("got %v", got)
	}
}

func TestPassK(t *testing.T) {
	// C(passed, k) / C(n, k)
	for _, c := range [][4]float64{{5, 3, 2, 3.0 / 10}, {10, 7, 3, 35.0 / 120}, {4, 1, 1, 0.25}, {3, 3, 3, 1}, {3, 1, 3, 0}} {
		if got := stats.PassK(int(c[0]), int(c[1]), int(c[2])); math.Abs(got-c[3]) > 1e-12 {
			t.Errorf("%v: got %v", c, got)
		}
	}
}

func TestRanks(t *testing.T) {
	values := []float64{0.2, 0.9, 0.9, -1}
	var got []int
	for _, value := range values {
		got = append(got, stats.Rank(value, values))
	}
	if !slices.Equal(got, []int{3, 1, 1, 4}) {
		t.Errorf("got %v", got)
	}
	shares := stats.RankShares([][]float64{{3, 1, 2, 3}, {2, 2, 2, 2}, {1, 3, 1, 1}})
	if diff := cmp.Diff([][]float64{{0.625, 0.125, 0.25}, {0.125, 0.875, 0}, {0.25, 0, 0.75}}, shares); diff != "" {
		t.Error(diff)
	}
}

func TestSpearman(t *testing.T) {
	for _, c := range []struct {
		x, y []float64
		want float64
	}{
		// 1 − 6 Σd² / (n³ − n), with Σd² = 4 and n = 5.
		{[]float64{10, 20, 30, 40, 500}, []float64{2, 1, 4, 3, 5}, 0.8},
		// The ranks of x are 1, 2.5, 2.5 and 4, which gives 4.5 / sqrt(4.5 × 5).
		{[]float64{1, 2, 2, 3}, []float64{1, 3, 2, 4}, 0.9486832980505138},
	} {
		if got, exists := stats.Spearman(c.x, c.y); !exists || math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%v: got %v", c, got)
		}
	}
	if _, exists := stats.Spearman([]float64{1, 1, 1}, []float64{1, 2, 3}); exists {
		t.Error("a constant has a correlation")
	}
}
