//go:build linux

package sandbox

import (
	"os/exec"
	"testing"
)

// compare measures each kind beside a bare run of a program.
func compare(b *testing.B, bare []string, measure func(*testing.B, variant)) {
	b.Run("bare", func(b *testing.B) {
		for b.Loop() {
			_, err := exec.CommandContext(b.Context(), bare[0], bare[1:]...).CombinedOutput()
			must(b, err)
		}
	})
	for _, v := range mainKinds {
		b.Run(v.String(), func(b *testing.B) {
			needKind(b, v.kind)
			measure(b, v)
		})
	}
}

func BenchmarkExec(b *testing.B) {
	args := []string{"/bin/true"}
	compare(b, args, func(b *testing.B, v variant) {
		s := v.start(b, Spec{})
		for b.Loop() {
			s.prints(Command{Args: args}, "")
		}
	})
}

// BenchmarkStart measures Start and Close, beside a Python that does nothing.
func BenchmarkStart(b *testing.B) {
	compare(b, []string{python.Executable, "-I", "-S", "-c", ""}, func(b *testing.B, v variant) {
		spec := Spec{Kind: v.kind, Python: python, Dir: b.TempDir(), TempDir: b.TempDir()}
		for b.Loop() {
			s, err := Start(b.Context(), spec)
			must(b, err)
			must(b, s.Close())
		}
	})
}
