package embedded

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
)

func TestAFolderHasOneOwnerAndAdmitsNoStranger(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "streams")
	owner, err := Create(dir)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := nats.Connect(owner.server.ClientURL()); !errors.Is(err, nats.ErrAuthorization) {
		t.Errorf("connecting without the token: %v", err)
	}
	if info, err := os.Stat(filepath.Join(dir, addressFile)); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the token's file: %v, %v", info, err)
	}
	for _, start := range []func(string) (*Server, error){Create, Adopt} {
		if _, err := start(dir); !errors.Is(err, ErrOwned) {
			t.Errorf("a second server: %v", err)
		}
	}
	impatient, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if err := AwaitRelease(impatient, dir); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("waiting for a folder that is owned: %v", err)
	}

	owner.Stop()
	if err := AwaitRelease(t.Context(), dir); err != nil {
		t.Errorf("waiting for a folder that is free: %v", err)
	}
	heir, err := Adopt(dir)
	if err != nil {
		t.Fatal(err)
	}
	if err := heir.Remove(); err != nil {
		t.Fatal(err)
	}
	if _, err := Adopt(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("adopting a removed folder: %v", err)
	}
	if err := AwaitRelease(t.Context(), dir); err != nil {
		t.Errorf("waiting for a removed folder: %v", err)
	}
}
