package steps

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/results"
)

// Limits of the workbench.
const (
	MostFiles     = 3000
	MostFileBytes = 1 << 20
	RowsPerPage   = 100
)

// Errand is a step whose answer is for a page to lay out, where a tool's is text.
type Errand struct {
	// Do is one of the Errand constants. Each reads only its own fields.
	Do       string          `json:"do"`
	Document Document        `json:"document,omitzero"`
	Table    string          `json:"table,omitempty"`
	Offset   int             `json:"offset,omitempty"`
	Contact  contact.Request `json:"contact,omitzero"`
}

// The errands. Run has a method for each.
const (
	ErrandFiles   = "files"
	ErrandOpen    = "open"
	ErrandSave    = "save"
	ErrandTable   = "table"
	ErrandChanges = "changes"
	ErrandContact = "contact"
)

// File is an entry of the workspace other than a folder.
type File struct {
	Path string `json:"path"`
	Type string `json:"type" enum:"file,database,link,other"`
	Size int64  `json:"size"`
}

// Document is a text file.
type Document struct {
	Path string `json:"path" minLength:"1" maxLength:"1000"`
	Text string `json:"text"`
	// Version is the hash of the text as it was opened, and empty for a file that does not exist yet.
	Version string `json:"version" required:"false"`
}

// Table is a page of one table of a SQLite database.
type Table struct {
	// Tables names all of the database's tables and views.
	Tables  []string `json:"tables"`
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
	// Rows hold text, or null for NULL. Long values are cut.
	Rows   [][]*string `json:"rows"`
	Offset int         `json:"offset"`
	Total  int         `json:"total"`
}

// Files lists the first MostFiles entries of the workspace.
func (r *Run) Files(ctx context.Context) ([]File, error) {
	return errand[[]File](ctx, r, Errand{Do: ErrandFiles})
}

// Open reads a text file.
func (r *Run) Open(ctx context.Context, path string) (Document, error) {
	return errand[Document](ctx, r, Errand{Do: ErrandOpen, Document: Document{Path: path}})
}

// Save writes a text file, unless it has changed since its version, and returns the new version.
func (r *Run) Save(ctx context.Context, document Document) (string, error) {
	return errand[string](ctx, r, Errand{Do: ErrandSave, Document: document})
}

// Table reads the rows from an offset on. With no name, it reads the database's first table.
func (r *Run) Table(ctx context.Context, path, name string, offset int) (Table, error) {
	return errand[Table](ctx, r, Errand{Do: ErrandTable, Document: Document{Path: path}, Table: name, Offset: offset})
}

// Changes compares the workspace with what was handed over.
func (r *Run) Changes(ctx context.Context) ([]filetree.Difference, error) {
	return errand[[]filetree.Difference](ctx, r, Errand{Do: ErrandChanges})
}

// Contact does what bin/ask and bin/pilot do. Of the request it reads Op, To, Text and Hours.
func (r *Run) Contact(ctx context.Context, request contact.Request) (contact.View, error) {
	return errand[contact.View](ctx, r, Errand{Do: ErrandContact, Contact: request})
}

// Contacts returns the messages, waits, inbox readings and trials so far, as the agent saw them.
func (r *Run) Contacts(ctx context.Context) ([]event.Event, error) {
	seen := []event.Event{}
	err := r.whileOpen(ctx, func(ctx context.Context) error {
		stored, err := r.bus.Read(ctx, bus.Trace(r.adapter.As(event.Stakeholder)), 0)
		for i := 0; err == nil && i < len(stored); i++ {
			var whole event.Event
			whole, err = event.Inflate(ctx, stored[i].Event, r.bus.Blobs(r.adapter.Plan))
			if redacted, shown := results.Redact(whole); shown {
				seen = append(seen, redacted)
			}
		}
		return err
	})
	return seen, err
}

// errand's error wraps ErrRefused if the errand cannot be done as it was asked for.
func errand[Answer any](ctx context.Context, r *Run, e Errand) (answer Answer, err error) {
	result, err := r.await(ctx, Request{Op: OpErrand, Key: rand.Text(), Errand: e})
	if err != nil {
		return answer, err
	}
	if result.Failed {
		return answer, fmt.Errorf("%w: %s", ErrRefused, result.Output)
	}
	encoded := []byte(result.Output)
	if result.Blob != "" {
		if encoded, err = r.bus.Blobs(r.adapter.Plan).Blob(ctx, result.Blob); err != nil {
			return answer, err
		}
	}
	return answer, json.Unmarshal(encoded, &answer)
}
