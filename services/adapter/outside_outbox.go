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
	mu      sync.Mutex
	changed *sync.Cond
	chunks  []steps.Chunk
	// dropped is the number of chunks before these, and size their weight.
	dropped   int64
	size      int
	unbounded bool
	exit      *steps.Exit
}

func newOutbox() *outbox {
	o := &outbox{}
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
	})
}

// unbound lets the last output of a process in, even if its reader is gone.
func (o *outbox) unbound() { o.change(func() { o.unbounded = true }) }

func (o *outbox) close(exit steps.Exit) { o.change(func() { o.exit = &exit }) }

// read returns a message's worth of the chunks from an offset on, and with the last ones the exit.
// It waits for either while ctx lasts.
func (o *outbox) read(ctx context.Context, offset int64) ([]steps.Chunk, *steps.Exit) {
	defer context.AfterFunc(ctx, func() { o.change(func() {}) })()
	o.mu.Lock()
	defer o.mu.Unlock()
	for ; o.dropped < offset && len(o.chunks) > 0; o.dropped++ {
		o.size -= weight(o.chunks[0])
		o.chunks[0], o.chunks = steps.Chunk{}, o.chunks[1:]
	}
	o.changed.Broadcast()
	for len(o.chunks) == 0 && o.exit == nil && ctx.Err() == nil {
		o.changed.Wait()
	}
	size := 0
	for i, chunk := range o.chunks {
		if size += weight(chunk); size > steps.MostBytes && i > 0 {
			return slices.Clone(o.chunks[:i]), nil
		}
	}
	return slices.Clone(o.chunks), o.exit
}
