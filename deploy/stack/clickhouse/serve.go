// Package clickhouse runs a real ClickHouse on loopback: the installed program when it is new
// enough, else ClickHouse's embeddable build.
package clickhouse

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	loopback = "127.0.0.1"
	poll     = 20 * time.Millisecond
	// A server that was just killed may take this long to let go of its folder.
	folderWait = 10 * time.Second
	stopWait   = 10 * time.Second
)

// Options say where a server keeps its data and listens.
type Options struct {
	// Data is the data folder. Empty means a temporary one, removed when the server stops.
	Data string
	// Port serves the native protocol. Zero means a free one.
	Port int
	// HTTPPort serves the HTTP interface. Zero means none.
	HTTPPort int
}

// Serve runs a server until ctx ends or the server dies, and says which in its error. It calls
// ready when the server first takes connections. One that aborts after that is started again.
func Serve(ctx context.Context, options Options, ready func(url string)) (err error) {
	if options.Data == "" {
		if options.Data, err = os.MkdirTemp("", "fdegym-clickhouse-"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(options.Data) }()
	}
	if options.Data, err = filepath.Abs(options.Data); err != nil {
		return err
	}
	chosen, err := chooseServer(ctx)
	if err != nil {
		return err
	}
	lock, err := lockFolder(ctx, options.Data)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	if options.Port, err = freePort(ctx, options.Port); err != nil {
		return err
	}
	url := "clickhouse://default@" + address(options.Port)
	if _, embedded := chosen.(engine); embedded {
		front, err := new(net.ListenConfig).Listen(ctx, "tcp", address(options.Port))
		if err != nil {
			return err
		}
		defer func() { _ = front.Close() }()
		if options.Port, err = freePort(ctx, 0); err != nil {
			return err
		}
		go relay(ctx, front, address(options.Port))
	}
	return keepRunning(ctx, chosen, options, lock, sync.OnceFunc(func() { ready(url) }))
}

func keepRunning(ctx context.Context, chosen launcher, options Options, lock *os.File, ready func()) error {
	for {
		server, err := chosen.command(ctx, options)
		if err != nil {
			return err
		}
		// The server shares the lock, so the folder stays taken for as long as it lives.
		server.ExtraFiles = []*os.File{lock}
		var served atomic.Bool
		err = supervise(ctx, server, options, func() {
			served.Store(true)
			ready()
		})
		if ctx.Err() != nil || !served.Load() || !aborted(server.ProcessState) {
			return err
		}
		fmt.Fprintln(os.Stderr, "ClickHouse aborted; starting it again")
	}
}

// aborted is how the embeddable build ends when it refuses a connection, as for a wrong password.
func aborted(state *os.ProcessState) bool {
	status, ok := state.Sys().(syscall.WaitStatus)
	return ok && status.Signaled() && status.Signal() == syscall.SIGABRT
}

// launcher prepares one kind of server's process.
type launcher interface {
	command(context.Context, Options) (*exec.Cmd, error)
}

func chooseServer(ctx context.Context) (launcher, error) {
	if program, ok := installedProgram(ctx); ok {
		return program, nil
	}
	library, err := fetchLibrary(ctx)
	return engine(library), err
}

func supervise(ctx context.Context, server *exec.Cmd, options Options, ready func()) error {
	output, err := os.Create(filepath.Join(options.Data, "server.log"))
	if err != nil {
		return err
	}
	defer func() { _ = output.Close() }()
	server.Stdout, server.Stderr = output, output
	server.Dir = options.Data // ClickHouse loads any config.xml in its working directory
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	server.WaitDelay = stopWait
	server.SysProcAttr = tiedToParent()
	// The kernel ties the server to the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := server.Start(); err != nil {
		return err
	}

	running, stopped := context.WithCancel(ctx)
	defer stopped()
	go func() {
		if conn := connect(running, address(options.Port)); conn != nil {
			_ = conn.Close()
			ready()
		}
	}()
	_ = server.Wait() // its state is reported below
	if ctx.Err() != nil {
		return ctx.Err()
	}
	said, _ := os.ReadFile(output.Name())
	return fmt.Errorf("ClickHouse stopped (%s):\n%s", server.ProcessState, said[max(0, len(said)-4096):])
}

func address(port int) string { return net.JoinHostPort(loopback, strconv.Itoa(port)) }

// freePort checks that the port is free, lest another's server pass for ours. It picks one for zero.
func freePort(ctx context.Context, port int) (int, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address(port))
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// lockFolder returns the locked file itself, which a child can inherit.
func lockFolder(ctx context.Context, folder string) (*os.File, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	lock, err := os.OpenFile(filepath.Join(folder, "stack.lock"), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(folderWait); ; time.Sleep(poll) {
		err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return lock, nil
		}
		if ctx.Err() != nil || !errors.Is(err, syscall.EWOULDBLOCK) || time.Now().After(deadline) {
			_ = lock.Close()
			return nil, errors.Join(ctx.Err(), fmt.Errorf("cannot lock %s; is another ClickHouse using it? %w", folder, err))
		}
	}
}
