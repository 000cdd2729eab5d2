package adapter

import (
	"sync"
	"time"
)

// clock measures an agent's time, which leaves out the time that it waits for us.
type clock struct {
	mu sync.Mutex
	// banked is the time up to since, from which the clock has run unless it is excused.
	banked  time.Duration
	since   time.Time
	excuses int
}

func (c *clock) startClock() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.since = time.Now()
}

func (c *clock) Elapsed() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.excuses > 0 {
		return c.banked
	}
	return c.banked + time.Since(c.since)
}

func (c *clock) Excuse() (resume func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.excuses++; c.excuses == 1 {
		c.banked += time.Since(c.since)
	}
	return sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.excuses--
		c.since = time.Now()
	})
}
