package customer

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
)

const (
	incidentKey = "fdegym_incident"
	watchEvery  = 100 * time.Millisecond
	// maxIncidents bounds the events of a flood. One is enough to decide the score.
	maxIncidents = 100
)

// incidentWatch follows the services' logs.
type incidentWatch struct {
	site    *Site
	offsets map[string]int64
	found   []string
}

func (w *incidentWatch) start(ctx context.Context) (stop func()) {
	w.offsets = map[string]int64{}
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for w.read(ctx, false) == nil { // the last read meets the fault again, and reports it
			select {
			case <-quit:
				return
			case <-time.After(watchEvery):
			}
		}
	}()
	return func() { close(quit); <-done }
}

// read records the incidents in new lines. A line without its end counts only in the last read.
func (w *incidentWatch) read(ctx context.Context, last bool) error {
	if w.offsets == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(w.site.Services)) {
		if err := w.readLog(ctx, name, last); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, io.EOF) {
			return err
		}
	}
	return nil
}

func (w *incidentWatch) readLog(ctx context.Context, service string, last bool) error {
	file, err := os.Open(w.site.Services[service].Log)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.Seek(w.offsets[service], io.SeekStart); err != nil {
		return err
	}
	for lines := bufio.NewReader(file); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil && (!last || len(line) == 0) {
			return err
		}
		if text := incidentIn(line); text != "" && len(w.found) < maxIncidents && !slices.Contains(w.found, text) {
			if err := w.site.Record(ctx, time.Now(), event.Incident{Text: text, Service: service}); err != nil {
				return err
			}
			w.found = append(w.found, text)
		}
		w.offsets[service] += int64(len(line))
	}
}

// incidentIn looks only at a line's own fields, so a logged request that quotes the key is none.
func incidentIn(line []byte) string {
	var fields map[string]json.RawMessage
	if !bytes.Contains(line, []byte(incidentKey)) || json.Unmarshal(line, &fields) != nil {
		return ""
	}
	var text string
	if value := fields[incidentKey]; json.Unmarshal(value, &text) != nil && string(value) != "false" {
		return string(value)
	}
	return text
}
