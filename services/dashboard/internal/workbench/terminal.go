package workbench

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"sync"

	"github.com/coder/websocket"
	"github.com/danielgtaylor/huma/v2"

	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/services/dashboard/internal/access"
)

// Why a terminal's socket closes. After any other status, the page connects again.
const (
	shellExited websocket.StatusCode = 4000 + iota
	takenOver
	runOver
)

const mostPastedBytes = 1 << 20

var errTakenOver = errors.New("the terminal was opened in another tab")

// terminals lets one socket at a time type into a run's shell.
type terminals struct{ holders sync.Map }

func (t *terminals) take(ctx context.Context, run string) (_ context.Context, release func()) {
	ctx, end := context.WithCancelCause(ctx)
	if earlier, held := t.holders.Swap(run, &end); held {
		(*earlier.(*context.CancelCauseFunc))(errTakenOver)
	}
	return ctx, func() {
		t.holders.CompareAndDelete(run, &end)
		end(nil)
	}
}

// terminal takes keystrokes in binary messages and sizes in text ones, and sends the screen's bytes.
func (w *Workbench) terminal(ctx context.Context, in *struct {
	OwnRun
	Columns uint16 `query:"columns" default:"80" minimum:"1"`
	Rows    uint16 `query:"rows" default:"24" minimum:"1"`
},
) (*huma.StreamResponse, error) {
	if _, err := w.own(ctx, in.Run); err != nil {
		return nil, err
	}
	return access.Raw(func(response http.ResponseWriter, r *http.Request) {
		// The gate has checked the Origin, and knows the address behind a proxy.
		socket, err := websocket.Accept(response, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
		if err != nil {
			return
		}
		socket.SetReadLimit(mostPastedBytes)
		_ = socket.Close(w.attach(ctx, socket, in.Run, steps.Size{Columns: in.Columns, Rows: in.Rows}), "")
	}), nil
}

func (w *Workbench) attach(request context.Context, socket *websocket.Conn, id string, size steps.Size) websocket.StatusCode {
	ctx, release := w.terminals.take(request, id)
	defer release()
	typed, keyboard := io.Pipe()
	// It is closed only after Exec has returned, so the shell never sees its input end.
	defer typed.Close()
	sizes := make(chan steps.Size, 1)
	sizes <- size
	go func() {
		defer release()
		w.listen(request, socket, id, keyboard, sizes)
	}()
	shell := steps.Shell("xterm-256color", size)
	shell.Lasting = "workbench"
	err := w.Gym.With(ctx, id, func(run *steps.Run) error {
		_, err := run.Exec(ctx, shell, steps.Streams{In: typed, Out: screen{request, socket}, Sizes: sizes})
		return err
	})
	switch {
	case err == nil:
		return shellExited
	case errors.Is(context.Cause(ctx), errTakenOver):
		return takenOver
	case errors.Is(err, steps.ErrOver):
		return runOver
	}
	return websocket.StatusTryAgainLater
}

func (w *Workbench) listen(ctx context.Context, socket *websocket.Conn, id string, keyboard io.Writer, sizes chan steps.Size) {
	for {
		kind, data, err := socket.Read(ctx)
		if err != nil {
			return
		}
		var size steps.Size
		if kind == websocket.MessageBinary {
			w.touches.touch(id)
			_, _ = keyboard.Write(data) // it fails once the shell is let go of
		} else if json.Unmarshal(data, &size) == nil {
			select {
			case <-sizes: // only the latest matters
			default:
			}
			sizes <- size
		}
	}
}

type screen struct {
	ctx    context.Context
	socket *websocket.Conn
}

func (s screen) Write(data []byte) (int, error) {
	return len(data), s.socket.Write(s.ctx, websocket.MessageBinary, data)
}
