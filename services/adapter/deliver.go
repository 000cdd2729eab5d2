package adapter

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/customer"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/workspace"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
)

const maxChangesListed = 200

// deliver stores all that grading needs, and then says so.
func (a *attempt) deliver(ctx context.Context, outcome agent.Outcome) error {
	closed, err := a.contacts.send(ctx, contact.Request{Op: contact.Close})
	if err == nil && closed.Tally.Count == 0 {
		err = errors.New("the stakeholder service did not close the contacts: " + closed.View.Error)
	}
	if err != nil {
		return err
	}
	records, err := a.records(ctx)
	if err != nil {
		return err
	}
	left, omitted, err := filetree.Read(a.path(workspaceFolder), workspace.SystemFolder, a.handed)
	if err == nil && len(omitted) > 0 {
		err = a.work.Emit(ctx, time.Now(), event.Notice{About: "omitted", Text: fmt.Sprintf(
			"the delivery leaves out %q and %d more: it holds %d MiB in %d files, folders and links that stay inside",
			omitted[0], len(omitted)-1, filetree.MaxBytes>>20, filetree.MaxEntries)})
	}
	if err != nil {
		return err
	}
	delivered := event.Delivered{
		Ending: outcome.Ending, Summary: outcome.Summary, Turns: outcome.Turns, USD: outcome.USD,
		Changes: changes(a.handed, left, omitted), SpentUSD: a.work.Spent(), Seconds: a.desk.Elapsed().Seconds(),
	}
	for hash, tree := range map[*string]filetree.Tree{
		&delivered.Delivery.Base: a.base, &delivered.Delivery.Overlay: left.Overlay(a.base), &delivered.Delivery.Records: records,
	} {
		if *hash, err = tree.Store(ctx, a.bus.Blobs(a.work.Source.Plan).Put); err != nil {
			return err
		}
	}
	return a.work.EmitLast(ctx, time.Now(), func(before event.Tally) event.Payload {
		delivered.Tallies = map[string]event.Tally{event.Adapter: before, event.Stakeholder: closed.Tally}
		return delivered
	})
}

// records is the run folder that a grader may read. Its log of contacts is written from the events.
func (a *attempt) records(ctx context.Context) (filetree.Tree, error) {
	contacts, err := a.bus.Read(ctx, bus.Trace(a.work.Source.As(event.Stakeholder)), a.work.Sequence)
	if err != nil {
		return nil, err
	}
	var log customer.AskLog
	for _, stored := range contacts {
		payload, err := a.bus.Payload(ctx, stored.Event)
		if err != nil {
			return nil, err
		}
		log.Add(stored.At, payload)
	}
	if err := log.Write(a.path(recordsFolder), a.work.Run); err != nil {
		return nil, err
	}
	return customer.ReadRecords(a.path(recordsFolder))
}

func changes(handed, left filetree.Tree, omitted []string) []event.Change {
	var listed []event.Change
	skip := map[string]bool{}
	for _, name := range omitted {
		if skip[name] = true; len(listed) < maxChangesListed/10 {
			listed = append(listed, event.Change{Path: name, How: "omitted"})
		}
	}
	differences := left.Overlay(handed)
	for _, name := range differences.Paths() {
		before, existed := handed[name]
		how := "changed"
		switch now := differences[name].Type; {
		case skip[name], now == filetree.Folder, now == filetree.Removed && before.Type == filetree.Folder:
			continue
		case now == filetree.Removed:
			how = "removed"
		case !existed:
			how = "added"
		}
		listed = append(listed, event.Change{Path: name, How: how})
	}
	return listed[:min(len(listed), maxChangesListed)]
}
