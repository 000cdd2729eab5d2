// Package dispatcher turns plans into runs, hands out their attempts and gradings, retries what
// broke, and keeps the budget.
//
// Every replica folds every plan and races to publish the next decision. A guard lets one win.
package dispatcher

import (
	"context"
	"errors"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
)

type dispatcher struct {
	bus   *bus.Bus
	plans map[string]*plan
	// offered is, for each plan, the sequence up to which this replica has queued its jobs.
	offered map[string]uint64
	// read is the sequence up to which events are folded.
	read uint64
	// due is the newest sequence at the last tick. A feed that works has brought it by the next.
	due      uint64
	caughtUp bool
	crowded  bool
}

// Run dispatches until ctx ends.
func Run(ctx context.Context, b *bus.Bus) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	feed, err := b.Follow(ctx, bus.Status(""), 0)
	if err != nil {
		return err
	}
	beats, err := b.Beats(ctx)
	if err != nil {
		return err
	}
	ticker := time.NewTicker(b.Heartbeat)
	defer ticker.Stop()

	d := &dispatcher{bus: b, plans: map[string]*plan{}, offered: map[string]uint64{}}
	for err == nil {
		select {
		case <-ctx.Done():
			return nil
		case beat := <-beats:
			d.heard(beat)
			continue
		case next := <-feed:
			d.read, d.caughtUp = next.Sequence, next.CaughtUp
			err = d.fold(ctx, next.Stored)
		case <-ticker.C:
			d.tick(ctx)
		}
		if err == nil && d.caughtUp && len(feed) == 0 {
			err = d.decide(ctx)
		}
	}
	return err
}

func (d *dispatcher) fold(ctx context.Context, e bus.Stored) error {
	p := d.plans[e.Plan]
	if p == nil && e.Kind != event.KindPlanSubmitted {
		return nil
	}
	payload, err := d.bus.Payload(ctx, e.Event)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		d.bus.Logger.Error("passed over an event that cannot be read", "event", e.ID(), "error", err)
	case p == nil:
		d.plans[e.Plan] = newPlan(e.Source, payload.(*event.PlanSubmitted), int(d.bus.Lease/d.bus.Heartbeat))
	default:
		if p.apply(e, payload); p.finished {
			delete(d.plans, e.Plan)
			delete(d.offered, e.Plan)
		}
	}
	return nil
}

func (d *dispatcher) heard(beat bus.Beat) {
	p := d.plans[beat.Source.Plan]
	if wanted := p != nil && p.beat(beat); !wanted && d.read >= beat.Sequence {
		beat.Fence()
	}
}

// tick counts only time in which beats and events could have arrived, so an outage of NATS voids
// nothing. A worker that has delivered beats no more, and with a stalled feed would pass for dead.
func (d *dispatcher) tick(ctx context.Context) {
	if len(d.plans) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, d.bus.Heartbeat)
	defer cancel()
	newest, err := d.bus.Newest(ctx, bus.Status(""))
	if err != nil {
		return
	}
	stalled := d.read < d.due
	// The events that the feed said were waiting may have been dropped since.
	if d.due, d.caughtUp = newest, d.caughtUp || d.read >= newest; stalled || !d.caughtUp {
		return
	}
	load, err := d.bus.Load(ctx)
	if err != nil {
		return
	}
	if load.Crowded() && !d.crowded {
		d.bus.Logger.Warn("no new attempts until the recorders catch up", "unrecorded", load.Unrecorded, "bytes", load.Bytes)
	}
	d.crowded = load.Crowded()
	for _, p := range d.plans {
		p.tick()
	}
}

func (d *dispatcher) decide(ctx context.Context) error {
	for id, p := range d.plans {
		p.held = d.crowded
		if err := d.advance(ctx, p); err != nil && !errors.Is(err, bus.ErrConflict) {
			return err
		}
		// Every replica offers, in case the one that decided has died since.
		for _, job := range p.unclaimed(d.offered[id]) {
			if err := d.bus.Offer(ctx, job); err != nil {
				return err
			}
		}
		if !p.finished {
			d.offered[id] = p.latest
		}
	}
	return nil
}

// advance publishes a plan's decisions until there is none, or another replica is ahead.
func (d *dispatcher) advance(ctx context.Context, p *plan) error {
	for next := p.next(); next != nil; next = p.next() {
		e, err := event.New(next.source, next.n, time.Now(), next.payload)
		if err != nil {
			return err
		}
		stored, err := d.bus.PublishAfter(ctx, e, p.latest)
		if err == nil {
			err = d.fold(ctx, stored)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
