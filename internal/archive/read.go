package archive

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"maps"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// ErrNotAnArchive is wrapped by Read for input of which it can read nothing.
var ErrNotAnArchive = errors.New("not an archive that this fdegym can read")

// Read imports an archive, plain or compressed. A run goes in whole or not at all, and the report
// names the ones that did not.
func Read(ctx context.Context, in io.Reader, log eventlog.Log) (Report, error) {
	plain, err := decompress(in)
	if err != nil {
		return Report{}, fmt.Errorf("%w: %w", ErrNotAnArchive, err)
	}
	defer plain.Close()
	r := &reader{Importer: Importer{Log: log}, awaited: map[string]bool{}, blobs: map[string]bool{}, digest: sha256.New()}
	lines := bufio.NewReaderSize(transform.NewReader(plain, unicode.BOMOverride(transform.Nop)), maxLineBytes)
	for r.number = 1; ctx.Err() == nil; r.number++ {
		line, readErr := lines.ReadSlice('\n')
		for errors.Is(readErr, bufio.ErrBufferFull) && r.begun {
			line = []byte("too long")
			_, readErr = lines.ReadSlice('\n')
		}
		if err := r.take(ctx, bytes.TrimSpace(line)); err != nil {
			return r.Report, err
		}
		if readErr != nil {
			err := r.finish(ctx, readErr)
			return r.Report, err
		}
	}
	return r.Report, ctx.Err()
}

type reader struct {
	Importer
	// number is that of the line in hand.
	number          int
	begun, complete bool
	// awaited holds the runs that the contents list and that have not come yet.
	awaited map[string]bool
	// blobs holds those that the archive has accounted for.
	blobs map[string]bool

	blob   blobLine
	held   trace.Trace
	digest hash.Hash
	// garbled is the latest line since the last end that could not be read, or 0.
	garbled int
}

// anyLine has the fields of every kind of line. Product is the event's, which the header shares.
type anyLine struct {
	Archive string `json:"archive"`
	Version int    `json:"version"`
	contents
	blobLine
	eventLine
	end
	footer
}

func (r *reader) take(ctx context.Context, text []byte) error {
	if len(text) == 0 {
		return nil
	}
	var line anyLine
	err := json.Unmarshal(text, &line)
	switch {
	case err == nil && line.Archive == formatName:
		if line.Version > formatVersion {
			return fmt.Errorf("%w: it has version %d, from fdegym %s; upgrade", ErrNotAnArchive, line.Version, line.Product)
		}
		r.begun, r.complete = true, false
	case !r.begun:
		return fmt.Errorf("%w: its first line is not the header that fdegym export --format jsonl writes", ErrNotAnArchive)
	case err != nil:
		r.garble()
	case line.Kind != "":
		r.takeEvent(line.eventLine, text)
	case line.Blob != "":
		return r.takeBlob(ctx, line.blobLine)
	case line.End != "":
		return r.takeEnd(ctx, line.end)
	case line.Contents != nil:
		for _, run := range line.Contents {
			r.awaited[run] = true
		}
	case line.Complete:
		r.complete = true
	default:
		r.garble()
	}
	return nil
}

// garble reports the first of a row of bad lines.
func (r *reader) garble() {
	if r.garbled == 0 {
		r.Damaged("line %d cannot be read", r.number)
	}
	r.garbled = r.number
}

func (r *reader) takeEvent(line eventLine, text []byte) {
	if line.Exact != nil {
		line.Data = line.Exact
	}
	if r.held.Events != nil && (line.Run != r.held.Run || line.Run == "") {
		r.drop("its events break off at line %d", r.number)
	}
	r.held.Run, r.held.Events = line.Run, append(r.held.Events, line.Event)
	r.digest.Write(text)
}

func (r *reader) takeBlob(ctx context.Context, line blobLine) error {
	if line.Blob == r.blob.Blob && len(r.blob.Base64)+len(line.Base64) <= eventlog.MaxBlobBytes {
		line.Base64 = append(r.blob.Base64, line.Base64...)
	}
	if r.blob = line; line.More {
		return nil
	}
	r.blob = blobLine{}
	switch {
	case line.Absent:
		if err := r.noteAbsent(ctx, line); err != nil {
			return err
		}
	case event.Hash(line.Base64) != line.Blob:
		r.Damaged("blob %s, at line %d, does not match its hash", line.Blob, r.number)
		return nil
	default:
		if err := r.PutBlob(ctx, line.Base64); err != nil {
			return err
		}
	}
	r.blobs[line.Blob] = true
	return nil
}

// noteAbsent says what the log will lack, since verify is going to ask for it.
func (r *reader) noteAbsent(ctx context.Context, line blobLine) error {
	if found, err := r.Log.HasBlob(ctx, line.Blob); err != nil || found {
		return err
	}
	if line.Private {
		r.Notes = append(r.Notes, WithoutSharedData(line.Blob))
	} else {
		r.Notes = append(r.Notes, "The exporting log had lost blob "+line.Blob+"; verify will report it as missing.")
	}
	return nil
}

func (r *reader) takeEnd(ctx context.Context, line end) error {
	if r.held.Events == nil {
		return nil // its events are lost; finish names the run
	}
	if line.End == r.held.Name() && line.Damaged != "" {
		r.drop("it was damaged in the exporting log: %s", line.Damaged)
		return nil
	}
	if line.End != r.held.Name() || line.SHA256 != hex.EncodeToString(r.digest.Sum(nil)) {
		r.drop("a line of it is missing or altered, before line %d", r.number)
		return nil
	}
	if problems := r.held.CheckSeal(); problems != nil {
		r.drop("its seal does not hold: %s", problems[0])
		return nil
	}
	lost, err := r.lostBlob(ctx)
	switch {
	case err != nil:
		return err
	case lost != "" && r.held.Run != "":
		r.drop("it needs blob %s, which the archive has lost", lost)
		return nil
	case lost != "":
		// Its runs can be scored without their scenario, but not found by name without their plan.
		r.Damaged("plan %s lacks blob %s", r.held.Events[0].Plan, lost)
	}
	return r.Add(ctx, r.release())
}

// lostBlob finds a blob that the held events need, and that neither the archive nor the log has.
func (r *reader) lostBlob(ctx context.Context) (string, error) {
	for _, e := range r.held.Events {
		for _, hash := range e.Blobs {
			if r.blobs[hash] {
				continue
			}
			if found, err := r.Log.HasBlob(ctx, hash); err != nil || !found {
				return hash, err
			}
		}
	}
	return "", nil
}

func (r *reader) release() trace.Trace {
	held := r.held
	delete(r.awaited, held.Run)
	r.held, r.garbled = trace.Trace{}, 0
	r.digest.Reset()
	return held
}

func (r *reader) drop(why string, args ...any) {
	r.Refuse(r.release().Name(), fmt.Sprintf(why, args...))
}

func (r *reader) finish(ctx context.Context, readErr error) error {
	switch {
	case !r.begun && errors.Is(readErr, io.EOF):
		return fmt.Errorf("%w: it is empty", ErrNotAnArchive)
	case !r.begun:
		return fmt.Errorf("%w: %w", ErrNotAnArchive, readErr)
	case !errors.Is(readErr, io.EOF):
		r.Damaged("the archive cannot be read past line %d: %v", r.number, readErr)
	case !r.complete:
		r.Damaged("the archive is cut short at line %d", r.number)
	}
	if r.held.Events != nil {
		r.drop("its events break off at line %d", r.number)
	}
	for _, run := range slices.Sorted(maps.Keys(r.awaited)) {
		r.Refuse(run, "the archive lists it, but does not hold it")
	}
	return r.Flush(ctx)
}
