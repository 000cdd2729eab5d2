package scorecmd

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	spareBytes    = 36 << 20
	limitInterval = 20 * time.Millisecond
)

// holdMemoryDown keeps Go's memory limit a little above what is live, until ctx ends. The runs stay
// in memory while gigabytes of events stream past, and by default the process would grow to three
// times their size. A lower GOGC does not help, since it returns no pages to the system.
func holdMemoryDown(ctx context.Context) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for ticks := time.Tick(limitInterval); ctx.Err() == nil; <-ticks {
		metrics.Read(live)
		debug.SetMemoryLimit(int64(live[0].Value.Uint64())*9/8 + spareBytes)
	}
}
