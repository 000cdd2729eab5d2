package workbench

import (
	"context"
	"encoding/json"

	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/steps"
)

type office struct {
	contact.View
	History []entry `json:"history" doc:"The messages, waits, inbox readings and trials so far, from the terminal too."`
}

type entry struct {
	Kind event.Kind      `json:"kind"`
	Data json.RawMessage `json:"data"`
}

func (w *Workbench) office(ctx context.Context, in *OwnRun) (office, error) {
	return step(ctx, w, in.Run, func(run *steps.Run) (o office, err error) {
		if o.View, err = run.Contact(ctx, contact.Request{Op: contact.Who}); err != nil {
			return o, err
		}
		seen, err := run.Contacts(ctx)
		o.History = []entry{}
		for _, e := range seen {
			o.History = append(o.History, entry{e.Kind, e.Data})
		}
		return o, err
	})
}

type approach struct {
	Do    string  `json:"do" enum:"ask,inbox,wait,trial"`
	To    string  `json:"to,omitempty" maxLength:"200"`
	Text  string  `json:"text,omitempty" maxLength:"16000"`
	Hours float64 `json:"hours,omitempty"`
}

var operations = map[string]contact.Op{"ask": contact.Ask, "inbox": contact.Inbox, "wait": contact.Wait, "trial": contact.ReserveTrial}

func (w *Workbench) contact(ctx context.Context, in *struct {
	OwnRun
	Body approach
},
) (contact.View, error) {
	return step(ctx, w, in.Run, func(run *steps.Run) (contact.View, error) {
		return run.Contact(ctx, contact.Request{Op: operations[in.Body.Do], To: in.Body.To, Text: in.Body.Text, Hours: in.Body.Hours})
	})
}

func (w *Workbench) files(ctx context.Context, in *OwnRun) ([]steps.File, error) {
	return step(ctx, w, in.Run, func(run *steps.Run) ([]steps.File, error) { return run.Files(ctx) })
}

// OwnFile names a file in the workspace of one of the caller's runs.
type OwnFile struct {
	OwnRun
	Path string `query:"path" required:"true" maxLength:"1000"`
}

func (w *Workbench) open(ctx context.Context, in *OwnFile) (steps.Document, error) {
	return step(ctx, w, in.Run, func(run *steps.Run) (steps.Document, error) { return run.Open(ctx, in.Path) })
}

type saved struct {
	Version string `json:"version"`
}

func (w *Workbench) save(ctx context.Context, in *struct {
	OwnRun
	Body steps.Document
},
) (saved, error) {
	return step(ctx, w, in.Run, func(run *steps.Run) (saved, error) {
		version, err := run.Save(ctx, in.Body)
		return saved{version}, err
	})
}

func (w *Workbench) table(ctx context.Context, in *struct {
	OwnFile
	Table  string `query:"table" maxLength:"1000" doc:"By default the first."`
	Offset int    `query:"offset" minimum:"0"`
},
) (steps.Table, error) {
	return step(ctx, w, in.Run, func(run *steps.Run) (steps.Table, error) { return run.Table(ctx, in.Path, in.Table, in.Offset) })
}

func (w *Workbench) changes(ctx context.Context, in *OwnRun) ([]filetree.Difference, error) {
	return step(ctx, w, in.Run, func(run *steps.Run) ([]filetree.Difference, error) { return run.Changes(ctx) })
}
