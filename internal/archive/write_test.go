package archive_test

import (
	"bytes"
	"errors"
	"io"
	"syscall"
	"testing"

	"github.com/fdegym/fdegym/internal/archive"
	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

// disk takes so many bytes and is then full.
type disk struct {
	bytes.Buffer
	room int
}

func (d *disk) Write(p []byte) (int, error) {
	n, _ := d.Buffer.Write(p[:min(len(p), d.room-d.Len())])
	if n < len(p) {
		return n, syscall.ENOSPC
	}
	return n, nil
}

// The commands' tests cover the rest of this package.
func TestAFullDiskFailsTheExportAndLeavesItsFirstRunsReadable(t *testing.T) {
	const runs = 100
	b := resultstest.New("e")
	for range runs {
		b.Run(resultstest.Spec("ann", "dock/base", "L3")).Turn(0.1).Score(1)
	}
	log := b.Open(t)
	for _, name := range []string{"a.jsonl", "a.jsonl.gz"} {
		export := func(to *disk) error {
			return archive.Compress(to, name, func(out io.Writer) error { return archive.Write(t.Context(), out, &trace.Export{Log: log}) })
		}
		roomy := &disk{room: 1 << 30}
		if err := export(roomy); err != nil {
			t.Fatal(err)
		}
		full := &disk{room: roomy.Len() * 2 / 3}
		if err := export(full); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("%s: got %v", name, err)
		}
		report, err := archive.Read(t.Context(), full, resultstest.New("empty").Open(t))
		if err != nil || report.Runs == 0 || report.Runs+len(report.Refused) != runs || len(report.Damage) == 0 {
			t.Errorf("%s: %d runs imported, %d named, damage %v, error %v", name, report.Runs, len(report.Refused), report.Damage, err)
		}
	}
}
