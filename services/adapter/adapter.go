// Package adapter hosts attempts: it builds the workspace, starts the customer's systems, drives
// the agent in a sandbox, and stores what the agent leaves.
package adapter

import (
	"context"
	"errors"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/memo"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/pyhost"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
)

// keptWorlds is how many built workspaces stay in memory. Runs of one task follow each other.
const keptWorlds = 8

type service struct {
	bus    *bus.Bus
	host   *pyhost.Host
	models *model.Registry
	built  *memo.Cache[filetree.Tree]
}

// Run hosts up to slots attempts at once, until ctx ends.
func Run(ctx context.Context, b *bus.Bus, host *pyhost.Host, models *model.Registry, slots int) error {
	s := &service{bus: b, host: host, models: models, built: memo.New[filetree.Tree](keptWorlds)}
	return b.Work(ctx, bus.Worker{
		Service: event.Adapter, Slots: slots,
		Claim: func(worker string) event.Payload { return event.AttemptStarted{Worker: worker} },
		Do:    func(ctx context.Context, work *bus.Work) error { return (&attempt{service: s, work: work}).run(ctx) },
		Failure: func(cause error, spentUSD float64) event.Payload {
			return event.AttemptFailed{Error: cause.Error(), Remedy: remedyFor(cause), SpentUSD: spentUSD}
		},
	})
}

func remedyFor(err error) string {
	if fault, ok := errors.AsType[*agent.Fault](err); ok {
		return fault.Remedy
	}
	if _, ok := errors.AsType[*pyhost.CaseError](err); ok {
		return event.RemedyGiveUp
	}
	if model.IsFatal(err) {
		return event.RemedyHalt
	}
	return event.RemedyRetry
}
