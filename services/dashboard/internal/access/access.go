// Package access decides who a request is from, and what they may reach.
package access

import (
	"context"
	"crypto/subtle"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/fdegym/fdegym/internal/accounts"
	"github.com/fdegym/fdegym/pkg/event"
)

// Level is what a route asks of its caller.
type Level string

const (
	// Anyone needs no credential.
	Anyone Level = "anyone"
	// Member is whoever is signed in.
	Member Level = "member"
	// Reader is a researcher, or anyone where the dashboard is open.
	Reader Level = "reader"
	// Researcher is one who is signed in.
	Researcher Level = "researcher"
)

// recheck is how soon a stream or a terminal ends once its person has been signed out.
const recheck = 10 * time.Second

// Gate is how one dashboard is guarded.
type Gate struct {
	// Token signs in Owner, as a researcher.
	Token, Owner string
	// Open lets a stranger read and annotate the log, as a command on this machine could.
	Open bool
	// Accounts is nil unless the dashboard is shared.
	Accounts *accounts.Store
	// PublicURL is where browsers reach it, if that is not its own address.
	PublicURL *url.URL
}

// Caller is who sent a request. A stranger has no name.
type Caller struct {
	Name string        `json:"name"`
	Role accounts.Role `json:"role"`
	// Reads says that they may see all of the log.
	Reads bool `json:"reads"`
}

// Meets reports whether the caller may use a route of the level.
func (c Caller) Meets(level Level) bool {
	return level == Anyone || level == Member && c.Name != "" || level == Reader && c.Reads ||
		level == Researcher && c.Role == accounts.Researcher
}

type callerKey struct{}

// CallerOf returns who sent the request that Guard passed on.
func CallerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// Guard refuses what another site may have sent, and tells next who the rest is from.
func (g *Gate) Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if refusal := g.foreign(r); refusal != "" {
			http.Error(w, refusal, http.StatusForbidden)
			return
		}
		secret := g.secretOf(r)
		caller, err := g.identify(r.Context(), secret)
		if err != nil {
			http.Error(w, "the accounts cannot be read", http.StatusServiceUnavailable)
			return
		}
		ctx, end := context.WithCancel(context.WithValue(r.Context(), callerKey{}, caller))
		defer end()
		if g.Accounts != nil && caller.Name != "" {
			defer time.AfterFunc(recheck, func() { g.endOnSignOut(ctx, end, secret) }).Stop()
		}
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func (g *Gate) endOnSignOut(ctx context.Context, end func(), secret string) {
	for ticks := time.Tick(recheck); ; {
		if caller, err := g.identify(ctx, secret); err == nil && caller.Name == "" {
			end()
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

func (g *Gate) secretOf(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "bearer") {
		return token
	}
	if cookie, err := r.Cookie(g.cookieName()); err == nil {
		return cookie.Value
	}
	return ""
}

func (g *Gate) isToken(secret string) bool {
	return g.Token != "" && subtle.ConstantTimeCompare([]byte(secret), []byte(g.Token)) == 1
}

func (g *Gate) identify(ctx context.Context, secret string) (caller Caller, err error) {
	if g.isToken(secret) {
		caller.Name, caller.Role = g.Owner, accounts.Researcher
	} else if g.Accounts != nil && secret != "" {
		caller.Name, caller.Role, err = g.Accounts.Identify(ctx, secret)
	}
	caller.Reads = g.Open || caller.Role == accounts.Researcher
	return caller, err
}

func (g *Gate) secure() bool { return g.PublicURL != nil && g.PublicURL.Scheme == "https" }

// cookieName differs between one machine's dashboards, since browsers keep no cookies per port.
func (g *Gate) cookieName() string {
	switch {
	case g.secure():
		return "__Host-fdegym"
	case g.Accounts != nil:
		return "fdegym"
	}
	return "fdegym-" + event.Hash([]byte(g.Token))[:4]
}

// cookie holds a secret, or with none, removes it.
func (g *Gate) cookie(secret string) http.Cookie {
	cookie := http.Cookie{
		Name: g.cookieName(), Value: secret, Path: "/", MaxAge: int(accounts.SignInLife.Seconds()),
		HttpOnly: true, Secure: g.secure(), SameSite: http.SameSiteLaxMode,
	}
	if secret == "" {
		cookie.MaxAge = -1
	}
	return cookie
}

// TakeToken turns a token in a page's link into a cookie, and takes it out of the address bar.
func (g *Gate) TakeToken(page http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		if !query.Has("token") {
			page.ServeHTTP(w, r)
			return
		}
		if !g.isToken(query.Get("token")) {
			http.Error(w, "The token in this link is wrong. Use the whole link that `fdegym view` printed.", http.StatusUnauthorized)
			return
		}
		http.SetCookie(w, new(g.cookie(g.Token)))
		query.Del("token")
		http.Redirect(w, r, (&url.URL{Path: r.URL.Path, RawQuery: query.Encode()}).String(), http.StatusSeeOther)
	})
}
