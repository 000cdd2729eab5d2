// Package story tells one run from its events, in the order in which they happened.
package story

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/fdegym/fdegym/internal/report/tables"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

// Story is a run and the way to tell it.
type Story struct {
	Log     eventlog.Reader
	Run     *results.Run
	Weights score.Weights
	// Full leaves long texts whole, and tells the attempts that do not count as well.
	Full bool
}

// Events yields the run's events in order, whole. Of a withheld run it yields what the agent saw.
func (s Story) Events(ctx context.Context) iter.Seq2[event.Event, error] {
	return func(yield func(event.Event, error) bool) {
		var events []event.Event
		for e, err := range s.Log.Events(ctx, eventlog.Filter{Runs: []string{s.Run.ID}}) {
			if err != nil {
				yield(e, err)
				return
			}
			events = append(events, e)
		}
		slices.SortFunc(events, func(a, b event.Event) int {
			return cmp.Or(cmp.Compare(a.Attempt, b.Attempt), event.Chronological(a, b))
		})
		for _, e := range events {
			e, err := event.Inflate(ctx, e, s.Log)
			shown := true
			if err == nil && s.Run.Withheld() {
				e, shown = results.Redact(e)
			}
			if shown && (!yield(e, err) || err != nil) {
				return
			}
		}
	}
}

// Write prints the story for a terminal.
func (s Story) Write(ctx context.Context, out io.Writer) error {
	t := &teller{Story: s, page: page{out: bufio.NewWriter(out), full: s.Full}, known: map[string]bool{}}
	t.header()
	for e, err := range s.Events(ctx) {
		if err != nil {
			_ = t.out.Flush()
			return err
		}
		t.tell(e)
	}
	t.verdict()
	t.notes()
	if t.cut {
		t.line("\nLong texts are cut; --full prints them whole.")
	}
	return t.out.Flush()
}

// teller is a story part of the way through.
type teller struct {
	Story
	page
	attempt int
	// began is when the attempt did, and known is the facts that it has learned.
	began time.Time
	known map[string]bool
}

func (t *teller) header() {
	run := t.Run
	t.line("Run %s of experiment %s", run.ID, run.Experiment)
	marks := tables.Marks(analysis.Subject{Marks: analysis.MarksOf(run)})
	t.field("agent", run.Agent.Label+bracket(marks...))
	t.field("task", fmt.Sprintf("%s at %s, repeat %d, world %d", run.Task.Name(), run.Level, run.Repeat, run.WorldSeed))
	if run.Sandbox != "" {
		t.field("under", fmt.Sprintf("sandbox %s, router %s, scenario %s", run.Sandbox, run.Router, results.ShortHash(run.ScenarioHash)))
	}
	if len(t.Weights.Changes()) > 0 && !run.Withheld() {
		t.field("weights", t.Weights.String())
	}
}

func (t *teller) field(name, value string) { t.line("  %-9s %s", name, value) }

// tell passes over the work of an attempt that does not count, unless it is the last one.
func (t *teller) tell(e event.Event) {
	if e.Attempt == 0 {
		return
	}
	if e.Attempt != t.attempt {
		t.attempt, t.began = e.Attempt, e.At
		clear(t.known)
		t.heading(t.attemptTitle())
	}
	payload, err := e.Decode()
	_, voided := payload.(*event.AttemptVoided)
	switch {
	case !t.Full && !voided && e.Attempt != cmp.Or(t.Run.Counted, t.Run.Attempts):
	case err != nil:
		t.step(e, "an event cannot be read", err.Error())
	default:
		t.happening(e, payload)
	}
}

func (t *teller) attemptTitle() string {
	title := fmt.Sprintf("Attempt %d of %d", t.attempt, t.Run.Attempts)
	switch {
	case t.Run.Attempts == 1:
		return "What happened"
	case t.attempt == t.Run.Counted:
		return title + ", which counts"
	case t.attempt < t.Run.Attempts:
		return title + ", which counts as spend only"
	}
	return title
}

// step begins one happening, with the time since its attempt began.
func (t *teller) step(e event.Event, what, text string) {
	seconds := int(e.At.Sub(t.began).Seconds())
	t.line("%3d:%02d  %s", seconds/60, seconds%60, what)
	t.quote("", text, proseLines)
}

func (t *teller) notes() {
	if len(t.Run.Annotations) == 0 || t.Run.Withheld() {
		return
	}
	t.heading("Annotations")
	for _, a := range t.Run.Annotations {
		label := a.Label
		if a.Value != "" {
			label += "=" + a.Value
		}
		on := ""
		if a.Event != "" {
			on = "on " + a.Event
		}
		t.line("  %s: %s%s", a.Author, cmp.Or(label, "note"), bracket(on))
		t.quote("", a.Note, proseLines)
	}
}

// bracket is " (a, b)" for the parts that are not empty.
func bracket(parts ...string) string {
	parts = slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" })
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}

var fourPlaces = table.Decimals(4)
