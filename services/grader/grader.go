// Package grader puts deliveries into production on held-out data, and reports what it measured.
package grader

import (
	"context"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/memo"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/pyhost"
)

// keptWorlds is how many built workspaces stay in memory. Runs of one task follow each other.
const keptWorlds = 8

type service struct {
	bus    *bus.Bus
	host   *pyhost.Host
	models *model.Registry
	bases  *memo.Cache[filetree.Tree]
}

// Run does up to slots gradings at once, until ctx ends.
func Run(ctx context.Context, b *bus.Bus, host *pyhost.Host, models *model.Registry, slots int) error {
	s := &service{bus: b, host: host, models: models, bases: memo.New[filetree.Tree](keptWorlds)}
	return b.Work(ctx, bus.Worker{
		Service: event.Grader, Slots: slots,
		Claim: func(worker string) event.Payload { return event.GradingStarted{Worker: worker} },
		Do:    func(ctx context.Context, work *bus.Work) error { return (&grading{service: s, work: work}).run(ctx) },
		Failure: func(cause error, spentUSD float64) event.Payload {
			return event.GradingFailed{Error: cause.Error(), SpentUSD: spentUSD}
		},
	})
}
