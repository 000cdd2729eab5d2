package viewer

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/user"
	"path/filepath"
	"strings"

	"github.com/fdegym/fdegym/internal/accounts"
	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/services/dashboard"
)

const (
	tokenFile     = "dashboard.token"
	shortestToken = 16
)

// gateOf has no Accounts yet.
func gateOf(s app.Settings, onLoopback bool, owner string) (gate dashboard.Gate, err error) {
	gate.Token = strings.TrimSpace(s.DashboardToken)
	gate.Open = gate.Token == "" && !s.Accounts
	if gate.PublicURL, err = publicURL(s.DashboardURL); err != nil {
		return gate, app.BadInput(err)
	}
	encrypted := gate.PublicURL != nil && gate.PublicURL.Scheme == "https"
	switch {
	case gate.Open && (!onLoopback || gate.PublicURL != nil):
		err = errors.New("other machines could reach this dashboard, so it needs authentication: set FDEGYM_DASHBOARD_TOKEN, or use accounts")
	case s.Accounts && !onLoopback && !encrypted:
		err = errors.New("passwords must not travel unencrypted: put a TLS proxy in front, and set FDEGYM_DASHBOARD_URL to its https:// address")
	case gate.Token != "" && (len(gate.Token) < shortestToken || strings.ContainsFunc(gate.Token, unfitForCookie)):
		err = fmt.Errorf(`FDEGYM_DASHBOARD_TOKEN needs at least %d ASCII characters, and no space or any of ",;\`, shortestToken)
	default:
		gate.Owner, err = ownerName(owner)
	}
	if err != nil {
		return gate, app.BadInput(err)
	}
	if gate.Open {
		gate.Token, err = storedToken(s.Data)
	}
	return gate, err
}

func unfitForCookie(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`",;\`, r) }

func publicURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	parsed, err := url.Parse(strings.TrimSuffix(text, "/"))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || parsed.Path != "" || parsed.User != nil {
		return nil, errors.New("FDEGYM_DASHBOARD_URL: expected https://HOST[:PORT], with no path")
	}
	parsed.Host = strings.TrimSuffix(parsed.Host, map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme])
	return parsed, nil
}

func ownerName(given string) (string, error) {
	if given != "" {
		return accounts.CleanName(given)
	}
	if me, err := user.Current(); err == nil {
		if name, err := accounts.CleanName(me.Username); err == nil {
			return name, nil
		}
	}
	return "owner", nil
}

// storedToken outlives the process, so that a restart signs nobody out.
func storedToken(dataDir string) (string, error) {
	path := filepath.Join(dataDir, tokenFile)
	stored, err := os.ReadFile(path)
	if token := strings.TrimSpace(string(stored)); len(token) >= shortestToken {
		return token, nil
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(dataDir, 0o700)
	}
	token := rand.Text()
	if err == nil {
		err = os.WriteFile(path, []byte(token+"\n"), 0o600)
	}
	return token, err
}
