package accounts

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
)

// InvitationLife is how long an invitation can be accepted.
const InvitationLife = 7 * 24 * time.Hour

// ErrInvitation means that a secret is no open invitation's.
const ErrInvitation = Mistake("this invitation has been used, has expired, or was not copied whole; ask for a new one")

var validName = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,39}$`)

// CleanName is a name as it is stored, or a Mistake.
func CleanName(name string) (string, error) {
	if name = strings.ToLower(strings.TrimSpace(name)); !validName.MatchString(name) {
		return "", Mistake("a name has 1 to 40 letters from a to z and digits, with . _ or - after the first")
	}
	return name, nil
}

func hashOf(secret string) string { return event.Hash([]byte(secret)) }

// JoinPath follows the dashboard's address in an invitation's link. Browsers send no fragment, so
// the secret reaches no log.
func JoinPath(secret string) string { return "/join#" + secret }

// Invite returns a secret with which one person can open an account in a role. Given the name of
// an account, the secret lets its owner choose a new password instead, and the role stays.
func (s *Store) Invite(ctx context.Context, role Role, name string) (secret string, err error) {
	if role != Researcher && role != Learner {
		return "", Mistake(fmt.Sprintf("a role is %s or %s, not %.40q", Researcher, Learner, role))
	}
	if name != "" {
		err := s.db.QueryRowContext(ctx, "SELECT name FROM accounts WHERE name = lower(?)", name).Scan(&name)
		if errors.Is(err, sql.ErrNoRows) {
			err = noAccount(name)
		}
		if err != nil {
			return "", err
		}
	}
	secret = rand.Text()
	_, err = s.db.ExecContext(ctx, "INSERT INTO invitations VALUES (?, ?, ?, ?)", hashOf(secret), role, name, s.Now().Add(InvitationLife).Unix())
	return secret, err
}

// Accept uses an invitation up, and signs its person in. After an error the invitation still holds.
func (s *Store) Accept(ctx context.Context, invitation, name, password string) (secret string, err error) {
	if name, err = CleanName(name); err != nil {
		return "", err
	}
	passwordHash, err := hashPassword(password)
	if err != nil {
		return "", err
	}
	err = s.inTransaction(ctx, func(tx *sql.Tx) error {
		var role, invited string
		err := tx.QueryRowContext(ctx, "DELETE FROM invitations WHERE secret_hash = ? AND expires_at > ? RETURNING role, name",
			hashOf(invitation), s.Now().Unix()).Scan(&role, &invited)
		switch {
		case errors.Is(err, sql.ErrNoRows):
			return ErrInvitation
		case err != nil:
			return err
		case invited != "" && invited != name:
			return Mistake("this invitation is for the account " + invited)
		}
		err = tx.QueryRowContext(ctx, `INSERT INTO accounts VALUES (?1, ?2, ?3, ?4, 0)
			ON CONFLICT DO UPDATE SET password_hash = ?3, disabled = 0 WHERE name = ?5 RETURNING name`,
			name, role, passwordHash, s.Now().Unix(), invited).Scan(&name)
		if errors.Is(err, sql.ErrNoRows) {
			return Mistake("the name " + name + " is taken")
		}
		if err != nil {
			return err
		}
		return revoke(ctx, tx, name)
	})
	if err != nil {
		return "", err
	}
	return s.admit(ctx, name)
}
