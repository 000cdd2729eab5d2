//go:build linux

package sandbox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAutoPrefersBwrap(t *testing.T) {
	needKind(t, Bwrap)
	if kind, err := Choose(t.Context(), Auto, python); kind != Bwrap {
		t.Errorf("got %q, %v", kind, err)
	}
}

func TestAutoFallsBack(t *testing.T) {
	needKind(t, Landlock)
	const refusal = "No permissions to create new namespace"
	failing := filepath.Dir(write(t, filepath.Join(t.TempDir(), "bwrap"), "#!/bin/sh\necho "+refusal+" >&2; exit 1"))
	for cause, path := range map[string]string{"not found": t.TempDir(), refusal: failing} {
		t.Setenv("PATH", path)
		if b := (variant{kind: Auto}).start(t, Spec{}); b.spec.Kind != Landlock {
			t.Errorf("bwrap says %q, and Auto gave %s", cause, b.spec.Kind)
		}
		_, err := Choose(t.Context(), Bwrap, python)
		mentions(t, err, cause, "install bubblewrap")

		restore := takeABI(abiTCP - 1)
		_, err = Choose(t.Context(), Auto, python)
		restore()
		mentions(t, err, "no working sandbox", cause, "Linux 6.7", "--sandbox none")
	}
}

func TestBadSpecsAreRefused(t *testing.T) {
	for cause, spoil := range map[string]func(*Spec){
		"choose auto, bwrap": func(s *Spec) { s.Kind = "docker" },
		"no Python":          func(s *Spec) { s.Python = Python{} },
		"not absolute":       func(s *Spec) { s.Hidden = []string{"relative"} },
		"no such file":       func(s *Spec) { s.Dir = filepath.Join(s.Dir, "absent") },
		"not a folder":       func(s *Spec) { s.TempDir = python.Executable },
		"not a TCP port":     func(s *Spec) { s.Ports = []int{65536} },
		"negative":           func(s *Spec) { s.Limits.Processes = -1 },
		"at least 32 MiB":    func(s *Spec) { s.Limits.MemoryBytes = 1 },
	} {
		spec := Spec{Kind: None, Python: python, Dir: t.TempDir(), TempDir: t.TempDir()}
		spoil(&spec)
		_, err := Start(t.Context(), spec)
		mentions(t, err, cause)
	}
}

func TestWritableFoldersCannotHideFiles(t *testing.T) {
	dir := t.TempDir()
	_, err := newView(Spec{Python: python, Dir: dir, TempDir: dir, Hidden: []string{write(t, filepath.Join(dir, ".env"), "")}})
	mentions(t, err, ".env lies in a writable folder")
}

func TestCancelledStartLeavesNothing(t *testing.T) {
	for _, v := range mainKinds {
		t.Run(v.String(), func(t *testing.T) {
			needKind(t, v.kind)
			dir := t.TempDir()
			for after := time.Duration(0); after < 5*time.Millisecond; after += 200 * time.Microsecond {
				ctx, cancel := context.WithTimeout(t.Context(), after)
				s, err := Start(ctx, Spec{Kind: v.kind, Python: python, Dir: dir, TempDir: dir})
				cancel()
				if err == nil && after > 0 { // it won the race
					must(t, s.Close())
				} else if !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("cancelled after %v: %v", after, err)
				}
			}
			if left, _ := os.ReadDir(dir); len(left) != 0 {
				t.Errorf("left behind: %v", left)
			}
		})
	}
}

func TestFindPython(t *testing.T) {
	script := func(text string) string { return write(t, filepath.Join(t.TempDir(), "python3"), "#!/bin/sh\n"+text) }
	if got, err := FindPython(t.Context(), script(`exec '`+python.Executable+`' "$@"`)); got != python {
		t.Errorf("behind a shim: %+v, %v; want %+v", got, err, python)
	}
	for cause, name := range map[string]string{
		"not found":        "no-such-python",
		"version unset":    script("echo version unset >&2; exit 1"),
		"is not a Python":  script("echo hello"),
		"is Python 3.8.18": script(`printf '/p\0/\0%s' 3.8.18`),
	} {
		_, err := FindPython(t.Context(), name)
		mentions(t, err, cause, "3.9 or newer")
	}
}
