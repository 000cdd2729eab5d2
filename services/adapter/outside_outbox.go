package adapter

import (
	"context"
	"slices"
	"sync"

	"github.com/fdegym/fdegym/pkg/steps"
)

// outbox keeps a process's output until its reader has asked for what follows, so that a lost
// reply loses nothing. When it is full, the process waits.
type outbox struct {
	// scrollback keeps the latest output instead, read or not, and never makes the process wait.
	scrollback bool

	mu      sync.Mutex
	changed *sync.Cond
	chunks  []steps.Chunk
	// dropped is the number of chunks before these, and size their weight.
	dropped   int64
	size      int
	unbounded bool
	exit      *steps.Exit
}

func newOutbox(scrollback bool) *outbox {
	o := &outbox{scrollback: scrollback}
	o.changed = sync.NewCond(&o.mu)
	return o
}

// weight allows for a chunk's wrapping in a message.
func weight(chunk steps.Chunk) int { return len(chunk.Data) + 32 }

func (o *outbox) change(apply func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	apply()
	o.changed.Broadcast()
}

func (o *outbox) put(chunk steps.Chunk) {
	o.change(func() {
		for o.size > 2*steps.MostBytes && !o.unbounded {
			o.changed.Wait()
		}
		o.chunks, o.size = append(o.chunks, chunk), o.size+weight(chunk)
		for o.scrollback && o.size > steps.MostBytes {
			o.dropOldest()
		}
	})
}

func (o *outbox) dropOldest() {
	o.size, o.dropped = o.size-weight(o.chunks[0]), o.dropped+1
	o.chunks[0], o.chunks = steps.Chunk{}, o.chunks[1:]
}

// unbound lets the last output of a process in, even if its reader is gone.
func (o *outbox) unbound() { o.change(func() { o.unbounded = true }) }

func (o *outbox) close(exit steps.Exit) { o.change(func() { o.exit = &exit }) }

// read returns a message's worth of the chunks from an offset on, and with the last ones the exit.
// It waits for either while ctx lasts.
func (o *outbox) read(ctx context.Context, offset int64) steps.Reply {
	defer context.AfterFunc(ctx, func() { o.change(func() {}) })()
	o.mu.Lock()
	defer o.mu.Unlock()
	for !o.scrollback && o.dropped < offset && len(o.chunks) > 0 {
		o.dropOldest()
	}
	o.changed.Broadcast()
	unread := func() []steps.Chunk { return o.chunks[min(max(offset-o.dropped, 0), int64(len(o.chunks))):] }
	for len(unread()) == 0 && o.exit == nil && ctx.Err() == nil {
		o.changed.Wait()
	}
	reply, size := steps.Reply{Chunks: slices.Clone(unread()), Skipped: max(o.dropped-offset, 0), Exit: o.exit}, 0
	for i, chunk := range reply.Chunks {
		if size += weight(chunk); size > steps.MostBytes && i > 0 {
			reply.Chunks, reply.Exit = reply.Chunks[:i], nil
			break
		}
	}
	return reply
}
