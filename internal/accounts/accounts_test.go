package accounts

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestSecretsExpireAndNoneIsStored(t *testing.T) {
	const password = "correct horse"
	ctx, dir, now := t.Context(), t.TempDir(), time.Now()
	store := must(Open(ctx, dir))
	defer store.Close()
	store.Now = func() time.Time { return now }
	used, unused := must(store.Invite(ctx, Learner, "")), must(store.Invite(ctx, Learner, ""))
	signedIn := must(store.Accept(ctx, used, "ana", password))

	path := filepath.Join(dir, "accounts.db")
	stored := must(os.ReadFile(path))
	for _, secret := range []string{password, unused, signedIn} {
		if bytes.Contains(stored, []byte(secret)) {
			t.Errorf("the file holds %s", secret)
		}
	}
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 || !bytes.Contains(stored, []byte("$argon2id$")) {
		t.Errorf("the file's mode is %s, or it holds no argon2id hash", mode)
	}

	if _, err := store.Accept(ctx, used, "bob", password); !errors.Is(err, ErrInvitation) {
		t.Errorf("a used invitation gives %v", err)
	}
	now = now.Add(InvitationLife)
	if _, err := store.Accept(ctx, unused, "bob", password); !errors.Is(err, ErrInvitation) {
		t.Errorf("an old invitation gives %v", err)
	}
	for _, want := range []string{"ana", ""} {
		if name, _, err := store.Identify(ctx, signedIn); name != want || err != nil {
			t.Errorf("the secret is of %q, want %q: %v", name, want, err)
		}
		now = now.Add(SignInLife)
	}
}

func TestAHashOfAnotherCostStillMatches(t *testing.T) {
	stored := cost{memoryKiB: 64, passes: 1, lanes: 2}.hash("caf\u00e9", []byte("sixteen byte salt"))
	if !passwordMatches(stored, "cafe\u0301") || passwordMatches(stored, "cafe") || passwordMatches("", "") {
		t.Error("only the same text, however it is composed, may match")
	}
}
