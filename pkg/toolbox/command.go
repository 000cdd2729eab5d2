package toolbox

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/sandbox"
)

const (
	defaultSeconds = 300
	mostSeconds    = 1800
)

type timeLeftKey struct{}

// WithTimeLeft shortens the timeout of a command that is run under the context. Unlike a deadline,
// it lets the call end with an answer and be recorded.
func WithTimeLeft(ctx context.Context, left time.Duration) context.Context {
	return context.WithValue(ctx, timeLeftKey{}, left)
}

func (b *Box) runCommand(ctx context.Context, args arguments) (string, error) {
	if strings.ContainsRune(args.Command+args.Cwd, 0) {
		return "", errors.New("a command cannot hold a NUL character")
	}
	seconds := min(args.Timeout, mostSeconds)
	if seconds <= 0 {
		seconds = defaultSeconds
	}
	if left, limited := ctx.Value(timeLeftKey{}).(time.Duration); limited {
		seconds = min(seconds, math.Ceil(left.Seconds()))
	}
	result, err := b.shell.Exec(ctx, sandbox.Command{
		Args: []string{"sh", "-c", args.Command},
		Dir:  args.Cwd,
		// A timeout that rounded to zero would mean none.
		Timeout: max(time.Duration(seconds*float64(time.Second)), time.Millisecond),
	})
	if err != nil {
		return "", hostFault{err}
	}
	output, status := string(result.Output), ""
	switch {
	case result.TimedOut:
		status = fmt.Sprintf("[killed after %g seconds]", seconds)
	case result.OutputCut:
		status = "[killed for printing too much]"
	case result.ExitCode != 0:
		status = fmt.Sprintf("[exit code %d]", result.ExitCode)
	default:
		return output, nil
	}
	if output != "" && !strings.HasSuffix(output, "\n") {
		output += "\n"
	}
	return output + status, errExit
}
