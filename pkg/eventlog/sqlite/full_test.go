package sqlite

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// A cap on pages gives the same error as a disk that fills.
func TestAFullDiskLosesNothingThatWasStored(t *testing.T) {
	log, err := Open(t.Context(), filepath.Join(t.TempDir(), "log.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	limit := func(pages string) {
		if _, err := log.writer.ExecContext(t.Context(), "PRAGMA max_page_count = "+pages); err != nil {
			t.Fatal(err)
		}
	}
	held := func() (count int) {
		for _, err := range log.Events(t.Context(), eventlog.Filter{}) {
			if count++; err != nil {
				t.Fatal(err)
			}
		}
		return count
	}
	pair := func(n int) []event.Event {
		return []event.Event{{N: n, Data: []byte(`{}`)}, {N: n + 1, Data: []byte(strings.Repeat(" ", 20_000) + `{}`)}}
	}

	limit("60")
	stored := 0
	for ; stored < 100; stored += 2 {
		if err = log.Append(t.Context(), pair(stored)); err != nil {
			break
		}
	}
	if err == nil || !strings.Contains(err.Error(), "disk is full") || !strings.Contains(err.Error(), log.path) {
		t.Fatalf("got %v", err)
	}
	if held() != stored || stored == 0 {
		t.Errorf("%d events were stored, and %d are there", stored, held())
	}
	limit("1000")
	if err := log.Append(t.Context(), pair(stored)); err != nil || held() != stored+2 {
		t.Errorf("with room again: %v, and %d events", err, held())
	}
}
