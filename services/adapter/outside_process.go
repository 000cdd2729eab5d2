package adapter

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/creack/pty"

	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/steps"
)

// process is a command of an outside agent's, whose streams its calls carry.
type process struct {
	outside *outside
	command steps.Command
	living  context.Context
	kill    context.CancelFunc
	lease   *time.Timer
	wires   *wires
	output  *outbox
	trace   *transcript

	writing sync.Mutex
	written int64
}

func newProcess(o *outside, request steps.Request) (*process, error) {
	connect := pipes
	if size := request.Command.Terminal; size != nil {
		connect = func() (*wires, error) { return terminal(*size) }
	}
	wires, err := connect()
	if err != nil {
		return nil, fmt.Errorf("the command cannot be connected: %w", err)
	}
	lasting := request.Command.Lasting != ""
	if lasting {
		request.Key = rand.Text() // for the trace, where each process under the name needs its own
	}
	p := &process{outside: o, command: request.Command, wires: wires, output: newOutbox(lasting), trace: newTranscript(o, request)}
	p.living, p.kill = context.WithCancel(o.working)
	p.lease = time.AfterFunc(steps.Abandoned, func() {
		if !lasting {
			p.kill()
		}
	})
	return p, nil
}

// run returns when the command has ended and is recorded. Its error is the host's fault.
func (p *process) run() error {
	defer p.kill()
	var pumps sync.WaitGroup
	for i, source := range p.wires.outputs {
		pumps.Go(func() { pump(source, func(data []byte) { p.emit(steps.Chunk{Stderr: i == 1, Data: data}) }) })
	}
	result, err := p.outside.desk.Exec(p.living, sandbox.Command{
		Args: p.command.Args, Dir: p.command.Dir, Env: p.command.Env, Timeout: p.command.Timeout,
		Stdin: p.wires.inside[0], Stdout: p.wires.inside[1], Stderr: p.wires.inside[2], Terminal: p.command.Terminal != nil,
	})
	p.output.unbound()
	p.wires.hangUp()
	pumps.Wait()
	if len(result.Output) > 0 {
		p.emit(steps.Chunk{Stderr: p.command.Terminal == nil, Data: result.Output})
	}
	exit, note := steps.Exit{Code: result.ExitCode, TimedOut: result.TimedOut}, ""
	switch {
	case err != nil && p.living.Err() == nil:
		return err
	case err != nil:
		const killed = 137
		exit.Code, note = killed, stoppedNote
	case exit.TimedOut:
		note = fmt.Sprintf("[killed after %g seconds]", p.command.Timeout.Seconds())
	case exit.Code != 0:
		note = fmt.Sprintf("[exit code %d]", exit.Code)
	}
	if err := p.trace.close(note); err != nil {
		return err
	}
	p.output.close(exit)
	return nil
}

func (p *process) emit(chunk steps.Chunk) {
	p.trace.saw(chunk.Data)
	p.output.put(chunk)
}

// answer waits no longer than ctx lasts.
func (p *process) answer(ctx context.Context, request steps.Request) (reply steps.Reply) {
	p.lease.Reset(steps.Abandoned)
	switch request.Op {
	case steps.OpPing:
	case steps.OpStart:
		p.writing.Lock()
		defer p.writing.Unlock()
		reply.Written = p.written
	case steps.OpRead:
		return p.output.read(ctx, request.Offset)
	case steps.OpWrite:
		return p.write(ctx, request)
	case steps.OpResize:
		// It fails for pipes and after the end, where there is nothing to resize.
		_ = p.wires.resize(&pty.Winsize{Cols: request.Size.Columns, Rows: request.Size.Rows})
	case steps.OpKill:
		p.kill()
	default:
		reply.Refusal = fmt.Sprintf("this adapter does not know the call %.40q", request.Op)
	}
	return reply
}

// write passes on the part of the data that the process has not been given yet.
func (p *process) write(ctx context.Context, request steps.Request) steps.Reply {
	p.writing.Lock()
	defer p.writing.Unlock()
	if request.Offset < 0 || request.Offset > p.written {
		return steps.Reply{Refusal: "a part of the input is missing"}
	}
	data := request.Data[min(p.written-request.Offset, int64(len(request.Data))):]
	deadline, _ := ctx.Deadline()
	_ = p.wires.input.SetWriteDeadline(deadline) // if it is closed, so says Write
	// Noted first, since the process may answer, or end, before Write returns.
	p.trace.typed(p.written, data)
	size, err := p.wires.input.Write(data)
	p.written += int64(size)
	if err == nil && request.EOF {
		p.wires.endInput()
	}
	return steps.Reply{Written: p.written, Closed: err != nil && !errors.Is(err, os.ErrDeadlineExceeded)}
}
