// Package loopback serves HTTP to sandboxed code, which may misbehave in any way.
package loopback

import (
	"encoding/json"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/net/netutil"
)

// maxConnections keeps one sandbox from using up this process's descriptors.
const maxConnections = 128

// Server listens on a free port of 127.0.0.1.
type Server struct {
	URL  string
	Port int

	server *http.Server
	// handling is held for reading by each request, so that Close can wait for them all.
	handling sync.RWMutex
	closed   bool
}

// Serve starts a server, which the caller must Close.
func Serve(handler http.Handler) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{URL: "http://" + listener.Addr().String(), Port: listener.Addr().(*net.TCPAddr).Port}
	s.server = &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			s.handling.RLock()
			defer s.handling.RUnlock()
			if !s.closed {
				handler.ServeHTTP(w, r)
			}
		}),
		ReadHeaderTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
	go func() { _ = s.server.Serve(netutil.LimitListener(listener, maxConnections)) }() // it ends with Close
	return s, nil
}

// HangUp stops listening and closes every connection. Handlers may still be running.
func (s *Server) HangUp() { _ = s.server.Close() }

// Close hangs up, and returns when no handler runs.
func (s *Server) Close() {
	s.HangUp()
	s.handling.Lock()
	defer s.handling.Unlock()
	s.closed = true
}

// Reply sends a value as JSON.
func Reply(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) //nolint:errchkjson // a caller that has hung up needs no reply
}
