package archive

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"slices"

	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/version"
)

// Write streams an export, with its blobs. It holds one run and one blob at a time.
func Write(ctx context.Context, out io.Writer, export *trace.Export) error {
	w := &writer{out: bufio.NewWriterSize(out, 1<<16), export: export, written: map[string]bool{}}
	w.line(header{Archive: formatName, Version: formatVersion, Product: version.Product})
	if err := w.contents(ctx); err != nil {
		return err
	}
	for t, err := range export.Traces(ctx) {
		if err == nil {
			err = w.trace(ctx, t)
		}
		if err != nil {
			return err
		}
	}
	if w.line(footer{Complete: true}); w.err != nil {
		return w.err
	}
	return w.out.Flush()
}

type writer struct {
	out     *bufio.Writer
	export  *trace.Export
	written map[string]bool
	// err is the first failure of line.
	err error
}

// line writes a value and returns its encoding.
func (w *writer) line(value any) (encoded []byte) {
	if w.err == nil {
		encoded, w.err = event.Marshal(value)
	}
	if w.err == nil {
		_, w.err = w.out.Write(append(encoded, '\n'))
	}
	return encoded
}

func (w *writer) contents(ctx context.Context) error {
	var runs []string
	for run, err := range w.export.RunIDs(ctx) {
		if err != nil {
			return err
		}
		if runs = append(runs, run); len(runs) == runsPerLine {
			w.line(contents{runs})
			runs = nil
		}
	}
	if runs != nil {
		w.line(contents{runs})
	}
	return w.err
}

func (w *writer) trace(ctx context.Context, t trace.Trace) error {
	for _, e := range t.Events {
		for _, hash := range e.Blobs {
			if err := w.blob(ctx, e, hash); err != nil {
				return err
			}
		}
	}
	digest := sha256.New()
	for _, e := range t.Events {
		digest.Write(w.line(lineOf(e)))
	}
	if problem, damaged := w.export.Damage(t); damaged {
		w.line(end{End: t.Name(), Damaged: problem.String()})
	} else {
		w.line(end{End: t.Name(), SHA256: hex.EncodeToString(digest.Sum(nil))})
	}
	return w.err
}

func (w *writer) blob(ctx context.Context, e event.Event, hash string) error {
	if w.written[hash] {
		return nil
	}
	w.written[hash] = true
	content, found, err := w.export.Blob(ctx, e, hash)
	if err != nil {
		return err
	}
	for ; len(content) > blobPartBytes; content = content[blobPartBytes:] {
		w.line(blobLine{Blob: hash, Base64: content[:blobPartBytes], More: true})
	}
	w.line(blobLine{Blob: hash, Base64: content, Absent: !found, Private: slices.Contains(w.export.SharedData, hash)})
	return w.err
}
