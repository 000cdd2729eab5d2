package stepcmd

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/fdegym/fdegym/internal/app"
)

const tokenVariable = "FDEGYM_API_TOKEN" //nolint:gosec // a name, not a secret

// serveHTTP serves until ctx ends. It prints the URL on stdout once requests can be sent. All but
// the public paths need the bearer token.
func serveHTTP(ctx context.Context, a *app.App, address, path string, handler http.Handler, public ...string) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", app.ListenAddress(address))
	if err != nil {
		return app.BadInput(fmt.Errorf("addr: %w", err))
	}
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		fmt.Fprintln(a.Err, "warning: other machines can reach this address, and the token travels unencrypted; put a TLS proxy in front")
	}
	token := strings.TrimSpace(os.Getenv(tokenVariable))
	if token == "" {
		token = rand.Text()
		fmt.Fprintf(a.Err, "Bearer token: %s (set %s to choose your own)\n", token, tokenVariable)
	}
	server := &http.Server{
		ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx },
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if slices.Contains(public, r.URL.Path) || hasToken(r, token) {
				handler.ServeHTTP(w, r)
			} else {
				refuse(w)
			}
		}),
	}
	fmt.Fprintf(a.Out, "http://%s%s\n", listener.Addr(), path)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// The requests' contexts have ended too, so this only lets them say so.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	_ = server.Shutdown(grace)
	return server.Close()
}

func hasToken(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "bearer") && subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
}

func refuse(w http.ResponseWriter) {
	w.Header().Set("WWW-Authenticate", "Bearer")
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(http.StatusUnauthorized)
	_, _ = io.WriteString(w, `{"title":"Unauthorized","status":401,"detail":"send the server's token as Authorization: Bearer TOKEN"}`+"\n")
}
