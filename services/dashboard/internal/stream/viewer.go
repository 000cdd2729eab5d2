package stream

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// gather is how long a viewer's events collect between writes, so that a flood costs few.
	gather     = 50 * time.Millisecond
	writeBytes = 256 << 10

	gapFrame = "event: gap\ndata: {\"reason\":%q}\n\n"
)

// Filter selects events. An empty field selects all.
type Filter struct {
	Experiments []string `query:"experiment,explode"`
	Runs        []string `query:"run,explode"`
	Kinds       []string `query:"kind,explode"`
}

func (f Filter) keeps(frame frame) bool {
	among := func(list []string, value string) bool { return len(list) == 0 || slices.Contains(list, value) }
	return among(f.Experiments, frame.experiment) && among(f.Runs, frame.run) && among(f.Kinds, string(frame.kind))
}

type viewer struct {
	hub    *Hub
	sender Sender
	filter Filter
	// seen is the number of the last event that was sent or passed over.
	seen    uint64
	pending []byte
}

// Serve sends the events after the one with the given id, or with none, those from now on. Where
// some can no longer be had, it sends an event of type gap. It returns when ctx ends or the viewer goes.
func (h *Hub) Serve(ctx context.Context, sender Sender, lastID string, filter Filter) error {
	v := &viewer{hub: h, sender: sender, filter: filter, pending: []byte("retry: 1000\n\n")}
	if err := v.resume(ctx, lastID); err != nil {
		return err
	}
	keepAlive := time.NewTicker(KeepAlive)
	defer keepAlive.Stop()
	for err := v.markPlace(); ; {
		frames, grown, held := h.after(v.seen)
		switch {
		case err != nil:
			return err
		case !held:
			err = v.catchUp(ctx, keepAlive.C)
			continue
		}
		for i := 0; err == nil && i < len(frames); i++ {
			err = v.take(frames[i])
		}
		if err = errors.Join(err, v.flush()); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-keepAlive.C:
			err = v.markPlace()
		case <-grown:
			time.Sleep(gather)
		}
	}
}

func (v *viewer) resume(ctx context.Context, lastID string) error {
	if _, v.seen = v.hub.span(); lastID == "" {
		return nil
	}
	digits, ours := strings.CutPrefix(lastID, v.hub.name+"-")
	number, err := strconv.ParseUint(digits, 10, 64)
	newest := v.seen
	if ours = ours && err == nil; ours && number > newest { // another replica may be a moment ahead
		if newest, err = v.hub.journal.Last(ctx); err != nil {
			return err
		}
	}
	if ours && number <= newest {
		v.seen = number
	} else {
		v.gap("that id is not from this stream")
	}
	return nil
}

// catchUp reads the journal until the hub's recent frames take over.
func (v *viewer) catchUp(ctx context.Context, keepAlive <-chan time.Time) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	feed, err := v.hub.journal.Follow(ctx, v.seen)
	if errors.Is(err, errForgotten) {
		v.seen, _ = v.hub.span()
		v.gap("some events are no longer held")
		return nil
	}
	for before, _ := v.hub.span(); err == nil && v.seen < before; before, _ = v.hub.span() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-keepAlive:
			err = v.markPlace()
		case next := <-feed:
			if err = v.take(v.hub.frameOf(next.Stored)); err == nil && len(feed) == 0 {
				err = v.flush()
			}
		}
	}
	return err
}

func (v *viewer) gap(reason string) { v.pending = fmt.Appendf(v.pending, gapFrame, reason) }

func (v *viewer) take(f frame) error {
	if f.number != v.seen+1 {
		v.gap("some events are no longer held")
	}
	if v.seen = f.number; v.filter.keeps(f) {
		v.pending = append(v.pending, f.text...)
	}
	if len(v.pending) < writeBytes {
		return nil
	}
	return v.flush()
}

// markPlace sends an id alone, from which a viewer that has had no event can still resume.
func (v *viewer) markPlace() error {
	v.pending = fmt.Appendf(v.pending, "id: %s\n\n", v.hub.id(v.seen))
	return v.flush()
}

func (v *viewer) flush() error {
	if len(v.pending) == 0 {
		return nil
	}
	defer func() { v.pending = v.pending[:0] }()
	return v.sender.Send(v.pending)
}
