package pyhost

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"strconv"
	"sync/atomic"
	"time"
)

const listenTimeout = 15 * time.Second

// ServiceAddress says where a customer's service answers and keeps its files.
type ServiceAddress struct {
	URL      string `json:"url"`
	StateDir string `json:"state_dir"`
	Log      string `json:"log"`
	Port     int    `json:"-"`
}

// Serve starts a service's script in a mode, and returns once it listens. The address comes with
// its files, and gets its URL. died is told if the script fails before stop is called.
func (w *World) Serve(ctx context.Context, script, mode string, address *ServiceAddress, chat ChatFunc, died func(error)) (stop func(), err error) {
	// The format has us pick the port, and someone else may take it before the service does.
	const tries = 3
	for range tries {
		if stop, err = w.serveOnFreePort(ctx, script, mode, address, chat, died); err == nil || ctx.Err() != nil || errors.Is(err, errSlowStart) {
			break
		}
	}
	return stop, err
}

var errSlowStart = fmt.Errorf("it did not listen within %s", listenTimeout)

func (w *World) serveOnFreePort(ctx context.Context, script, mode string, address *ServiceAddress, chat ChatFunc, died func(error)) (stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address.Port, address.URL = listener.Addr().(*net.TCPAddr).Port, "http://"+listener.Addr().String()
	defer listener.Close()
	p, err := w.Start(ctx, Access{Chat: chat})
	if err != nil {
		return nil, err
	}
	_ = listener.Close()
	ended := make(chan error, 1)
	go func() {
		defer close(ended)
		ended <- p.script(ctx, script, math.MaxInt64,
			"--port", strconv.Itoa(address.Port), "--mode", mode, "--state-dir", address.StateDir, "--log", address.Log)
	}()
	kill := func() {
		p.stop()
		<-ended
		p.Close()
	}
	for deadline := time.After(listenTimeout); !listensOn(p.pid, address.Port); {
		select {
		case err = <-ended:
			err = cmp.Or(err, error(&CaseError{w.Task.Name() + ": " + script + " ended without listening"}))
		case <-deadline:
			err = fmt.Errorf("%s: %s: %w", w.Task.Name(), script, errSlowStart)
		case <-time.After(5 * time.Millisecond):
			continue
		}
		kill()
		return nil, err
	}
	var stopping atomic.Bool
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		// A script may return and leave a thread to serve.
		if err := <-ended; err != nil && !stopping.Load() {
			died(err)
		}
	}()
	return func() {
		// One that no longer listens is on its way out, and is about to say why.
		if !listensOn(p.pid, address.Port) {
			select {
			case <-watched:
			case <-time.After(time.Second):
			}
		}
		stopping.Store(true)
		kill()
		<-watched
	}, nil
}
