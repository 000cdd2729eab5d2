package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"strings"
)

// Python is an installed interpreter: the real program, not a shim or a virtual environment.
type Python struct{ Executable, Prefix, Version string }

// describePython also runs on Python 2, so that an old interpreter is refused by its version.
const describePython = `
import sys
sys.path = [folder for folder in sys.path if folder]  # never import from the working folder
import os
prefix = os.path.realpath(getattr(sys, "base_prefix", sys.prefix))
program = os.path.realpath(sys.executable)
installed = os.path.join(prefix, "bin", "python%d.%d" % sys.version_info[:2])
if not program.startswith(prefix + os.sep) and os.path.exists(installed):
    program = os.path.realpath(installed)
sys.stdout.write("\0".join([program, prefix, "%d.%d.%d" % sys.version_info[:3]]))
`

// FindPython finds the interpreter behind a name or path, python3 on PATH when name is empty.
// It refuses one older than 3.9.
func FindPython(ctx context.Context, name string) (Python, error) {
	const mend = "install Python 3.9 or newer"
	name = cmp.Or(name, "python3")
	cmd := exec.CommandContext(ctx, name, "-E", "-S", "-B", "-c", describePython)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return Python{}, fmt.Errorf("cannot run %s (%s): %w", name, mend, withReason(err, stderr.String()))
	}
	fields := strings.Split(string(out), "\x00")
	var major, minor int
	if _, err := fmt.Sscanf(fields[len(fields)-1], "%d.%d", &major, &minor); err != nil || len(fields) != 3 {
		return Python{}, fmt.Errorf("%s is not a Python interpreter: %s", name, mend)
	}
	py := Python{Executable: fields[0], Prefix: fields[1], Version: fields[2]}
	if major < 3 || major == 3 && minor < 9 {
		return Python{}, fmt.Errorf("%s is Python %s: %s", name, py.Version, mend)
	}
	return py, nil
}

// withReason adds the last line that a failed program printed to its error.
func withReason(err error, output string) error {
	output = strings.TrimSpace(output)
	if output == "" {
		return err
	}
	return fmt.Errorf("%w: %s", err, output[strings.LastIndexByte(output, '\n')+1:])
}
