// Package embedded runs a NATS server inside this process, on a folder that it alone owns.
package embedded

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/fdegym/fdegym/pkg/bus"
)

const (
	lockFile    = "owner.lock"
	addressFile = "address.json"
)

// ErrOwned means that a living process owns the folder.
var ErrOwned = errors.New("another process owns the folder")

// Server listens on loopback, and admits only those who can read the token in its folder.
type Server struct {
	dir    string
	lock   *flock.Flock
	server *server.Server
}

type address struct{ URL, Token string }

// Create makes dir and serves from it. The error is ErrOwned if it exists.
func Create(dir string) (*Server, error) {
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return nil, err
	}
	// It gets its name only once it is locked, so that nobody takes it for abandoned.
	draft, err := os.MkdirTemp(filepath.Dir(dir), ".new-")
	if err != nil {
		return nil, err
	}
	s := &Server{dir: dir, lock: flock.New(filepath.Join(draft, lockFile))}
	if err = s.lock.Lock(); err == nil {
		if err = os.Rename(draft, dir); errors.Is(err, fs.ErrExist) {
			err = ErrOwned
		}
	}
	if err != nil {
		_ = os.RemoveAll(draft)
	}
	return s.started(err)
}

// Adopt serves the streams that a dead process left in dir. Two servers on one store would lose
// events, so the error is ErrOwned while another process has it.
func Adopt(dir string) (*Server, error) {
	s := &Server{dir: dir, lock: flock.New(filepath.Join(dir, lockFile))}
	locked, err := s.lock.TryLock()
	if err == nil && !locked {
		err = ErrOwned
	}
	if err == nil {
		// Its owner may have removed it since the lock file was opened.
		_, err = os.Stat(filepath.Join(dir, lockFile))
	}
	return s.started(err)
}

func (s *Server) started(err error) (*Server, error) {
	if err == nil {
		err = s.serve()
	}
	if err != nil {
		s.Stop()
		return nil, fmt.Errorf("start NATS in %s: %w", s.dir, err)
	}
	return s, nil
}

func (s *Server) serve() (err error) {
	token := rand.Text()
	s.server, err = server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, Authorization: token,
		JetStream: true, StoreDir: s.dir, NoSigs: true, NoLog: true,
	})
	if err != nil {
		return err
	}
	faults := &firstFault{}
	s.server.SetLogger(faults, false, false)
	s.server.Start()
	if err := faults.get(); err != nil {
		return err
	}
	for deadline := time.Now().Add(time.Minute); s.server.Addr() == nil; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) || faults.get() != nil {
			return errors.Join(errors.New("it did not listen"), faults.get())
		}
	}
	encoded, err := json.Marshal(address{s.server.ClientURL(), token})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.dir, addressFile), encoded, 0o600)
}

// Deleted reports whether the folder was deleted or moved under the server.
func (s *Server) Deleted() bool {
	_, err := os.Stat(filepath.Join(s.dir, lockFile))
	return errors.Is(err, fs.ErrNotExist)
}

// Watch returns when ctx ends, or with an error once the folder is Deleted.
func (s *Server) Watch(ctx context.Context) error {
	for ticks := time.Tick(time.Second); !s.Deleted(); {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
		}
	}
	return errors.New("its folder was deleted or moved")
}

// Stop ends the server and frees the folder, with all that it holds.
func (s *Server) Stop() {
	s.shutDown()
	_ = s.lock.Close()
}

// Remove ends the server and deletes the folder.
func (s *Server) Remove() error {
	s.shutDown()
	defer s.lock.Close()
	// Moved first, so that nobody finds it unlocked and half deleted.
	doomed := filepath.Join(filepath.Dir(s.dir), ".gone-"+rand.Text())
	if err := os.Rename(s.dir, doomed); err != nil {
		return err
	}
	return os.RemoveAll(doomed)
}

// AwaitRelease returns once dir is gone, or no living process owns it.
func AwaitRelease(ctx context.Context, dir string) error {
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	if _, err := lock.TryRLockContext(ctx, 2*time.Millisecond); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (s *Server) shutDown() {
	if s.server != nil {
		s.server.Shutdown()
		s.server.WaitForShutdown()
	}
}

// Attach connects to the server that owns dir, in this process or another.
func Attach(ctx context.Context, dir string, options bus.Options) (*bus.Bus, error) {
	encoded, err := os.ReadFile(filepath.Join(dir, addressFile))
	if err != nil {
		return nil, err
	}
	var at address
	if err := json.Unmarshal(encoded, &at); err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(dir, addressFile), err)
	}
	// The server never comes back at the same address, so there is nothing to reconnect to.
	return bus.Connect(ctx, at.URL, options, nats.Token(at.Token), nats.NoReconnect())
}
