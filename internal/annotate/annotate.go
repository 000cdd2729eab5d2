// Package annotate adds people's labels and notes to the runs and events of a log.
package annotate

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/userinput"
)

const (
	// service begins the producer of each annotation, which is its only event.
	service = "annotator"

	maxNoteBytes  = 16 << 10
	maxShortBytes = 200
)

// Request asks for one annotation.
type Request struct {
	// Run may be empty if the annotation names an event.
	Run string
	event.Annotation
	// Line is where a file has it, or 0.
	Line int
}

// Mistake is a fault in a request.
type Mistake struct {
	Line int
	Err  error
}

func (m *Mistake) Error() string {
	if m.Line == 0 {
		return m.Err.Error()
	}
	return fmt.Sprintf("line %d: %v", m.Line, m.Err)
}

// labelName leaves out what filters and --by give a meaning to.
var labelName = regexp.MustCompile(`^[\pL\pN_]([\pL\pM\pN_. -]*[\pL\pM\pN_])?$`)

// check completes the request, or says what is wrong with it.
func (r *Request) check() error {
	// An event's id is run/attempt/producer/n.
	eventsRun, _, _ := strings.Cut(r.Event, "/")
	if r.Run == "" {
		r.Run = eventsRun
	}
	// Spreadsheets capitalise as one types, which must not make a second label.
	r.Label = strings.ToLower(norm.NFKC.String(r.Label))
	switch {
	case r.Run == "":
		return errors.New("it names no run or event")
	case r.Event != "" && eventsRun != r.Run:
		return fmt.Errorf("event %q is not one of run %s; an event's id is RUN/ATTEMPT/PRODUCER/N", r.Event, r.Run)
	case r.Label == "" && r.Value != "":
		return fmt.Errorf("the value %q has no label", r.Value)
	case r.Label == "" && r.Note == "":
		return errors.New("give a label or a note")
	case r.Author == "":
		return errors.New("it has no author; give --author")
	case len(r.Note) > maxNoteBytes || max(len(r.Label), len(r.Value), len(r.Author)) > maxShortBytes:
		return fmt.Errorf("a note may have %d KiB, and a label, value or author %d bytes", maxNoteBytes>>10, maxShortBytes)
	case r.Label != "" && !labelName.MatchString(r.Label):
		return fmt.Errorf("the label %q may hold only letters and digits, with spaces, _, . or - between them", r.Label)
	}
	return nil
}

// Add appends all of the annotations or, if one is a *Mistake, none, and returns how many. It
// passes over a line of a file that says what its author has last said, so a file can be added again.
func Add(ctx context.Context, log eventlog.Log, requests []Request, now time.Time) (int, error) {
	for i := range requests {
		if err := requests[i].check(); err != nil {
			return 0, &Mistake{requests[i].Line, err}
		}
	}
	known, err := survey(ctx, log, requests)
	if err != nil {
		return 0, err
	}
	last := map[subject]int{}
	for i, r := range requests {
		last[subjectOf(r.Run, r.Annotation)] = i
	}
	var events []event.Event
	for i, r := range requests {
		source, found := known.runs[r.Run]
		if !found {
			return 0, &Mistake{r.Line, userinput.Unknown("run", r.Run, slices.Sorted(maps.Keys(known.runs)))}
		}
		if r.Event != "" && !known.events[r.Event] {
			return 0, &Mistake{r.Line, fmt.Errorf("run %s has no event %q; the events view lists the ids", r.Run, r.Event)}
		}
		if about := subjectOf(r.Run, r.Annotation); r.Line > 0 && (last[about] != i || known.said[about] == r.Annotation) {
			continue
		}
		// A microsecond apart, and after the run's earlier ones whatever the clock says, so that the last one wins.
		if now = now.Add(time.Microsecond); !now.After(known.latest) {
			now = known.latest.Add(time.Microsecond)
		}
		e, err := event.New(source.As(event.Instance(service, strings.ToLower(rand.Text()[:16]))), 1, now, r.Annotation)
		if err != nil {
			return 0, err
		}
		events = append(events, e)
	}
	return len(events), log.Append(ctx, events)
}

// subject is what an annotation speaks of: a later one with the same subject replaces it.
type subject struct{ run, event, author, label, note string }

func subjectOf(run string, a event.Annotation) subject {
	return subject{run, a.Event, a.Author, a.Label, a.Note}
}

// knowledge is what the log says of the requests' runs.
type knowledge struct {
	runs   map[string]event.Source
	events map[string]bool
	said   map[subject]event.Annotation
	latest time.Time
}

func survey(ctx context.Context, log eventlog.Reader, requests []Request) (knowledge, error) {
	known := knowledge{runs: map[string]event.Source{}, events: map[string]bool{}, said: map[subject]event.Annotation{}}
	var annotations []event.Event
	for e, err := range log.Events(ctx, eventlog.Filter{Kinds: []event.Kind{event.KindRunPlanned, event.KindAnnotation}}) {
		if err != nil {
			return known, err
		}
		if e.Kind == event.KindRunPlanned {
			known.runs[e.Run] = e.Source
		} else {
			annotations = append(annotations, e)
		}
	}
	slices.SortFunc(annotations, event.Chronological)
	for _, e := range annotations {
		var annotation event.Annotation
		if json.Unmarshal(e.Data, &annotation) == nil {
			known.said[subjectOf(e.Run, annotation)], known.latest = annotation, e.At
		}
	}
	var filter eventlog.Filter
	for _, r := range requests {
		if r.Event != "" {
			filter.Runs, known.events[r.Event] = append(filter.Runs, r.Run), false
		}
	}
	if filter.Runs == nil {
		return known, nil
	}
	for e, err := range log.Events(ctx, filter) {
		if err != nil {
			return known, err
		}
		if _, wanted := known.events[e.ID()]; wanted {
			known.events[e.ID()] = true
		}
	}
	return known, nil
}
