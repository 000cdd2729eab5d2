package archive_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"slices"
	"testing"

	"github.com/fdegym/fdegym/internal/archive"
	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

// However an archive is damaged, a run goes in exactly as it was exported or not at all, and a
// loss is reported.
func FuzzDamagedArchive(f *testing.F) {
	whole := exported(f, "a.jsonl")
	original, _, err := imported(f, whole)
	if err != nil || len(original.runs) != 3 {
		f.Fatalf("%d of 2 runs and their plan were read: %v", len(original.runs), err)
	}
	for _, seed := range [][]byte{
		whole, whole[:len(whole)*2/3], bytes.Replace(whole, []byte(`"kpi":`), []byte(`"kpi":1`), 1),
		exported(f, "a.jsonl.gz"), exported(f, "a.jsonl.zst"), nil,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		log, report, err := imported(t, content)
		if err != nil {
			return
		}
		for run, events := range log.runs {
			if !reflect.DeepEqual(events, original.runs[run]) {
				t.Errorf("run %q went in with %d events, which are not the %d exported", run, len(events), len(original.runs[run]))
			}
		}
		for run := range original.runs {
			if run != "" && log.runs[run] == nil && bytes.Contains(content, []byte(`"run":"`+run+`"`)) && report.Refused == nil && report.Damage == nil {
				t.Errorf("run %s is lost without a word", run)
			}
		}
	})
}

// An archive that another program wrote has right digests around any events. What goes in has a
// seal that holds, and importing it again adds nothing.
func FuzzEditedArchive(f *testing.F) {
	whole := exported(f, "a.jsonl")
	f.Add(whole)
	f.Add(bytes.Replace(whole, []byte(`"charge":`), []byte(`"charge":-`), 1))
	f.Add(bytes.Replace(whole, []byte(`"count":`), []byte(`"count":9`), 4))
	f.Fuzz(func(t *testing.T, content []byte) {
		content = withDigests(content)
		log, _, err := imported(t, content)
		if err != nil {
			return
		}
		for run, events := range log.runs {
			stored := trace.Trace{Run: run, Events: events}
			if problems := stored.CheckSeal(); run != "" && problems != nil {
				t.Errorf("run %s went in with %v", run, problems)
			}
			_, _ = stored.Fold(t.Context()) // it may refuse a payload, but not panic
		}
		if again, err := archive.Read(t.Context(), bytes.NewReader(content), log); err != nil || again.Events+again.Blobs > 0 {
			t.Errorf("a second import gives %+v (%v)", again, err)
		}
	})
}

func exported(t testing.TB, name string) []byte {
	b, spec := resultstest.New("e"), resultstest.Spec("ann", "dock/base", "L3")
	b.Run(spec).Turn(0.1).Ask("ops", 0.05, "F1").Score(0.9).Annotate("verdict", "fine")
	b.Run(spec).Void("provider down")
	var out bytes.Buffer
	err := archive.Compress(&out, name, func(to io.Writer) error { return archive.Write(t.Context(), to, &trace.Export{Log: b.Open(t)}) })
	if err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// imported fails the test on any error but the one for input that is no archive.
func imported(t testing.TB, content []byte) (*memoryLog, archive.Report, error) {
	log := &memoryLog{runs: map[string][]event.Event{}, blobs: map[string]bool{}}
	report, err := archive.Read(t.Context(), bytes.NewReader(content), log)
	if err != nil && !errors.Is(err, archive.ErrNotAnArchive) {
		t.Fatal(err)
	}
	return log, report, err
}

// withDigests makes each end line vouch for the events before it.
func withDigests(content []byte) (mended []byte) {
	var events []byte
	for text := range bytes.Lines(content) {
		var line struct{ Kind, End string }
		if err := json.Unmarshal(text, &line); err == nil && line.Kind != "" {
			events = append(events, bytes.TrimSpace(text)...)
		} else if err == nil && line.End != "" {
			text, events = fmt.Appendf(nil, "{\"end\":%q,\"sha256\":%q}\n", line.End, event.Hash(events)), nil
		}
		mended = append(mended, text...)
	}
	return mended
}

// memoryLog is the part of a log that an import uses. A store on disk would slow the fuzzer down.
type memoryLog struct {
	eventlog.Log
	runs  map[string][]event.Event
	blobs map[string]bool
}

func (l *memoryLog) Append(_ context.Context, events []event.Event) error {
	for _, e := range events {
		if !slices.ContainsFunc(l.runs[e.Run], func(held event.Event) bool { return held.ID() == e.ID() }) {
			l.runs[e.Run] = append(l.runs[e.Run], e)
		}
	}
	return nil
}

func (l *memoryLog) Events(_ context.Context, filter eventlog.Filter) iter.Seq2[event.Event, error] {
	return func(yield func(event.Event, error) bool) {
		for _, run := range filter.Runs {
			for _, e := range l.runs[run] {
				if !yield(e, nil) {
					return
				}
			}
		}
	}
}

func (l *memoryLog) PutBlob(_ context.Context, content []byte) error {
	l.blobs[event.Hash(content)] = true
	return nil
}

func (l *memoryLog) HasBlob(_ context.Context, hash string) (bool, error) { return l.blobs[hash], nil }
