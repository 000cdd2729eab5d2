package steps

import (
	"context"
	"crypto/rand"
	"io"
	"time"
)

// Streams are the caller's ends of a process. In and Sizes may be nil, and so may Err with a terminal.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
	// Sizes brings the terminal's new sizes.
	Sizes <-chan Size
}

// Exec runs a command in the sandbox, and passes on its streams as they flow. When it returns, the
// command is in the trace; after an error, it is killed unless it is lasting. A Read of In may still be under way.
func (r *Run) Exec(ctx context.Context, command Command, streams Streams) (exit Exit, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	key := rand.Text()
	if command.Lasting != "" {
		key = "lasting/" + command.Lasting
	}
	defer func() {
		if err != nil && command.Lasting == "" {
			lasting, giveUp := context.WithTimeout(context.WithoutCancel(ctx), 2*LongestWait)
			defer giveUp()
			_, _ = r.call(lasting, Request{Op: OpKill, Key: key}) // at the latest, it ends with the run
		}
	}()
	start, err := r.packed(ctx, Request{Op: OpStart, Key: key, Command: command})
	var started Reply
	if err == nil {
		started, err = r.call(ctx, start)
	}
	if err != nil {
		return exit, err
	}
	go r.feed(ctx, key, started.Written, streams.In)
	go r.attend(ctx, key, streams.Sizes)
	return r.drain(ctx, key, streams)
}

// feed and attend drop their errors, since drain meets the same ones.
func (r *Run) feed(ctx context.Context, key string, written int64, in io.Reader) {
	buffer := make([]byte, MostBytes)
	for ended := false; !ended; {
		var data []byte
		if ended = in == nil; !ended {
			size, err := in.Read(buffer)
			data, ended = buffer[:size], err != nil
		}
		for taken := false; !taken; taken = len(data) == 0 {
			reply, err := r.call(ctx, Request{Op: OpWrite, Key: key, Offset: written, Data: data, EOF: ended})
			if err != nil || reply.Closed {
				return
			}
			// Someone else may have written to a lasting process too.
			data, written = data[min(max(reply.Written-written, 0), int64(len(data))):], reply.Written
		}
	}
}

// attend passes on sizes, and shows that the caller lives while a slow writer holds drain up.
func (r *Run) attend(ctx context.Context, key string, sizes <-chan Size) {
	for pings := time.Tick(Abandoned / 6); ; {
		select {
		case <-ctx.Done():
			return
		case <-pings:
			_, _ = r.call(ctx, Request{Op: OpPing, Key: key})
		case size, open := <-sizes:
			if !open {
				sizes = nil
				continue
			}
			_, _ = r.call(ctx, Request{Op: OpResize, Key: key, Size: size})
		}
	}
}

func (r *Run) drain(ctx context.Context, key string, streams Streams) (Exit, error) {
	for read := int64(0); ; {
		reply, err := r.call(ctx, Request{Op: OpRead, Key: key, Offset: read})
		if err != nil {
			return Exit{}, err
		}
		for _, chunk := range reply.Chunks {
			to := streams.Out
			if chunk.Stderr {
				to = streams.Err
			}
			if _, err := to.Write(chunk.Data); err != nil {
				return Exit{}, err
			}
		}
		if read += reply.Skipped + int64(len(reply.Chunks)); reply.Exit != nil {
			return *reply.Exit, nil
		}
	}
}
