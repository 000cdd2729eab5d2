package accounts

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"
)

// SignInLife is how long a person stays signed in.
const SignInLife = 30 * 24 * time.Hour

// ErrCredentials does not say which of the two was wrong.
const ErrCredentials = Mistake("the name or the password is wrong")

// SignIn returns the secret that Identify takes.
func (s *Store) SignIn(ctx context.Context, name, password string) (secret string, err error) {
	name, _ = CleanName(name) // no account has a bad name
	var stored string
	err = s.db.QueryRowContext(ctx, "SELECT password_hash FROM accounts WHERE name = ? AND NOT disabled", name).Scan(&stored)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return "", err
	}
	if !passwordMatches(stored, password) {
		return "", ErrCredentials
	}
	return s.admit(ctx, name)
}

func (s *Store) admit(ctx context.Context, name string) (secret string, err error) {
	secret = rand.Text()
	if _, err = s.db.ExecContext(ctx, "DELETE FROM sign_ins WHERE expires_at <= ?", s.Now().Unix()); err == nil {
		_, err = s.db.ExecContext(ctx, "INSERT INTO sign_ins VALUES (?, ?, ?)", hashOf(secret), name, s.Now().Add(SignInLife).Unix())
	}
	return secret, err
}

// Identify returns the name and role of whoever signed in with a secret, or no name.
func (s *Store) Identify(ctx context.Context, secret string) (name string, role Role, err error) {
	err = s.db.QueryRowContext(ctx,
		"SELECT name, role FROM sign_ins JOIN accounts USING (name) WHERE secret_hash = ? AND expires_at > ? AND NOT disabled",
		hashOf(secret), s.Now().Unix()).Scan(&name, &role)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return name, role, err
}

// SignOut makes a secret worthless.
func (s *Store) SignOut(ctx context.Context, secret string) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM sign_ins WHERE secret_hash = ?", hashOf(secret))
	return err
}
