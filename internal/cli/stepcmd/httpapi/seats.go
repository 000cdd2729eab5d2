package httpapi

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// seats bounds the runs that are open, each of which takes a process or an adapter's slot.
type seats struct {
	mu             sync.Mutex
	most, reserved int
	// taken has the time by which each run is over, if nobody submits it.
	taken map[string]time.Time
}

func newSeats(most int) *seats { return &seats{most: most, taken: map[string]time.Time{}} }

// reserve must be followed by take or unreserve if it is true.
func (s *seats) reserve(now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.taken, func(_ string, until time.Time) bool { return until.Before(now) })
	if s.reserved+len(s.taken) >= s.most {
		return false
	}
	s.reserved++
	return true
}

func (s *seats) unreserve() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reserved--
}

func (s *seats) take(run string, until time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reserved--
	s.taken[run] = until
}

// runs lists those that have a seat.
func (s *seats) runs() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.taken))
}

func (s *seats) free(run string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.taken, run)
}
