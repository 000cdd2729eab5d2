package program

import (
	"bytes"
	"context"
	"io"
	"os"
	"time"

	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
)

const (
	keptOutputBytes = 4000
	// drainTime ends the reading of a pipe that a detached child holds open.
	drainTime = time.Second
)

// execute runs the command and keeps the end of its output, even if it is stopped. Output that the
// sandbox captured would get a talkative program killed.
func execute(ctx context.Context, desk agent.Desk, command sandbox.Command) (sandbox.Result, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return sandbox.Result{}, err
	}
	defer reader.Close()
	var output tail
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		_, _ = io.Copy(&output, reader)
	}()

	command.Stdout, command.Stderr = writer, writer
	result, err := desk.Exec(ctx, command)
	writer.Close()
	_ = reader.SetReadDeadline(time.Now().Add(drainTime))
	<-drained
	_, _ = output.Write(result.Output)
	result.Output = bytes.TrimSpace(bytes.ToValidUTF8(output, nil))
	return result, err
}

// tail keeps the last bytes written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[:copy(*t, (*t)[max(len(*t)-keptOutputBytes, 0):])]
	return len(p), nil
}
