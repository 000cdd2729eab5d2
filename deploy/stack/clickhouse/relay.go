package clickhouse

import (
	"context"
	"io"
	"net"
	"time"
)

// restartWait is how long a client is kept waiting for a server that is starting again.
const restartWait = 10 * time.Second

// relay passes connections on to the server until the listener is closed. It stands in front of
// the embeddable build, which aborts when a connection is reset, as by a client that cancels a
// query or is killed. Through the relay the server only ever sees an orderly close.
func relay(ctx context.Context, listener net.Listener, server string) {
	for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
		go func() {
			defer func() { _ = client.Close() }()
			waiting, cancel := context.WithTimeout(ctx, restartWait)
			defer cancel()
			back := connect(waiting, server)
			if back == nil {
				return
			}
			defer func() { _ = back.Close() }()
			go func() {
				_, _ = io.Copy(back, client)
				_ = back.CloseWrite()
			}()
			_, _ = io.Copy(client, back)
			_ = client.Close()
			_, _ = io.Copy(io.Discard, back) // closing with data unread would be a reset
		}()
	}
}

// connect waits until the address takes a connection. It returns nil if ctx ends first.
func connect(ctx context.Context, address string) *net.TCPConn {
	for ctx.Err() == nil {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", address); err == nil {
			return conn.(*net.TCPConn)
		}
		time.Sleep(poll)
	}
	return nil
}
