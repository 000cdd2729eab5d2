// Package stream sends a journal's events to any number of viewers as server-sent events, each
// viewer at its own pace.
package stream

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
)

const (
	// recentBytes is how much is kept for viewers that are a little behind. Others read the journal.
	recentBytes = 16 << 20
	// frameOverhead allows for what a frame holds besides its text.
	frameOverhead = 128
)

// frame is an event, encoded once for all viewers. One that is withheld has only its number.
type frame struct {
	number          uint64
	experiment, run string
	kind            event.Kind
	text            []byte
}

// Hub is safe for concurrent use.
type Hub struct {
	journal Journal
	// name begins each id, so that a number from another log is not taken for one of this.
	name   string
	censor *censor

	mu     sync.Mutex
	recent []frame
	size   int
	// before is the number that precedes the recent frames, and last that of the newest.
	before, last uint64
	grown        chan struct{}
	feed         <-chan bus.Followed
}

// NewHub begins at the journal's end, and follows it until ctx ends. agentOf tells whose run an event is.
func NewHub(ctx context.Context, journal Journal, name string, agentOf func(event.Source) (event.Agent, bool)) (*Hub, error) {
	last, err := journal.Last(ctx)
	if err != nil {
		return nil, err
	}
	h := &Hub{journal: journal, name: name, censor: newCensor(agentOf), before: last, last: last, grown: make(chan struct{})}
	h.feed, err = journal.Follow(ctx, last)
	return h, err
}

// Run takes in the journal's events until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case next := <-h.feed:
			h.add(h.frameOf(next.Stored))
		}
	}
}

func (h *Hub) id(number uint64) string { return fmt.Sprintf("%s-%d", h.name, number) }

func (h *Hub) frameOf(stored bus.Stored) frame {
	f := frame{number: stored.Sequence, experiment: stored.Experiment, run: stored.Run, kind: stored.Kind}
	if message, shown := h.censor.pass(stored.Event); shown {
		// Marshal leaves no line break in the JSON, so the data is one line.
		if data, err := event.Marshal(message); err == nil {
			f.text = fmt.Appendf(nil, "id: %s\ndata: %s\n\n", h.id(f.number), data)
		}
	}
	return f
}

func (h *Hub) add(f frame) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.recent, h.size, h.last = append(h.recent, f), h.size+len(f.text)+frameOverhead, f.number
	for h.size > recentBytes {
		h.before, h.size = h.recent[0].number, h.size-len(h.recent[0].text)-frameOverhead
		h.recent = h.recent[1:]
	}
	close(h.grown)
	h.grown = make(chan struct{})
}

func (h *Hub) span() (before, last uint64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.before, h.last
}

// after returns the frames after a number, which never change, and what is closed when there are
// more. It is false if the recent frames do not go back so far.
func (h *Hub) after(number uint64) (_ []frame, grown <-chan struct{}, held bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	first, _ := slices.BinarySearchFunc(h.recent, number+1, func(f frame, number uint64) int { return cmp.Compare(f.number, number) })
	return h.recent[first:], h.grown, number >= h.before
}
