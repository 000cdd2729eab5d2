package logcmd_test

import (
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

// BenchmarkExportMemory reports an export's peak live heap, and how it grows with ten times the runs.
func BenchmarkExportMemory(b *testing.B) {
	small, large := simulated(b, 500), simulated(b, 5000)
	for _, format := range []string{"jsonl", "csv", "parquet", "atif"} {
		b.Run(format, func(b *testing.B) {
			peak := func(s store) float64 {
				return peakMegabytes(func() { s.out("export", "--format", format, "-o", filepath.Join(b.TempDir(), "out")) })
			}
			for b.Loop() {
				few, many := peak(small), peak(large)
				b.ReportMetric(many, "MB")
				b.ReportMetric(many/few, "large/small")
			}
		})
	}
}

func simulated(b *testing.B, runs int) store {
	s, builder, random := store{t: b, settings: app.Settings{Data: b.TempDir()}}, resultstest.New("e"), rand.New(rand.NewPCG(1, 2))
	for i := range runs {
		builder.Run(ann).Simulate(random, resultstest.Habits{Skill: 0.5, Messages: 10, Turns: 40})
		if i%500 == 499 {
			s.with(builder)
			builder.Events = nil
		}
	}
	return s
}

func peakMegabytes(work func()) (peak float64) {
	runtime.GC()
	runtime.GC() // the first leaves what pools hold
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for tick := time.Tick(5 * time.Millisecond); ; {
		select {
		case <-done:
			return peak
		case <-tick:
			metrics.Read(sample)
			peak = max(peak, float64(sample[0].Value.Uint64())/1e6)
		}
	}
}
