// Package bench does the errands of a person at the workbench, in one attempt's workspace.
package bench

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
)

// Bench is safe for concurrent use.
type Bench struct {
	Desk      agent.Desk
	Workspace string
	// Handed is the workspace as the person got it.
	Handed  filetree.Tree
	Contact func(contact.Request) contact.View
}

// Refusal is why an errand cannot be done. Any other error is the host's fault.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func refuse(format string, values ...any) error { return Refusal(fmt.Sprintf(format, values...)) }

var contactsAllowed = []contact.Op{contact.Who, contact.Now, contact.Ask, contact.Wait, contact.Inbox, contact.ReserveTrial}

// Do returns the answer that steps.Run expects of the errand.
func (b *Bench) Do(ctx context.Context, errand steps.Errand) (any, error) {
	switch errand.Do {
	case steps.ErrandFiles:
		return b.files()
	case steps.ErrandOpen:
		return b.open(ctx, errand.Document.Path)
	case steps.ErrandSave:
		return b.save(ctx, errand.Document)
	case steps.ErrandTable:
		return b.table(ctx, errand.Document.Path, errand.Table, errand.Offset)
	case steps.ErrandChanges:
		return b.changes()
	case steps.ErrandContact:
		if asked := errand.Contact; slices.Contains(contactsAllowed, asked.Op) {
			view := b.Contact(contact.Request{Op: asked.Op, To: asked.To, Text: asked.Text, Hours: asked.Hours})
			if view.Error != "" {
				return nil, Refusal(view.Error)
			}
			return view, nil
		}
	}
	return nil, refuse("this adapter does not know the errand %.40q", errand.Do)
}

// note puts into the trace what the person looked at.
func (b *Bench) note(ctx context.Context, tool string, arguments map[string]any, output string) error {
	encoded, err := event.Marshal(arguments)
	if err != nil {
		return err
	}
	return b.Desk.Record(ctx, time.Now(), event.ToolCall{ToolRequest: event.ToolRequest{ID: tool, Name: tool, Arguments: string(encoded)}, Output: output})
}
