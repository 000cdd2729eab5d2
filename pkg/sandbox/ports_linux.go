package sandbox

import (
	"context"
	"io"
	"net"
	"os"
	"time"
)

// maxConnections bounds, for each port, how many of our descriptors the inside can hold.
const maxConnections = 128

// forwardPorts joins listeners that were bound inside to the same addresses on the host.
func (s *Sandbox) forwardPorts(listeners []*os.File) error {
	defer closeFiles(listeners...)
	ctx, cancel := context.WithCancel(context.Background())
	s.onClose(cancel)
	for _, file := range listeners {
		listener, err := net.FileListener(file)
		if err != nil {
			return err
		}
		s.onClose(func() { _ = listener.Close() })
		go forward(ctx, listener)
	}
	return nil
}

func forward(ctx context.Context, listener net.Listener) {
	slots := make(chan struct{}, maxConnections)
	for ctx.Err() == nil {
		slots <- struct{}{}
		inside, err := listener.Accept()
		if err != nil { // closed, or out of descriptors for now
			<-slots
			time.Sleep(10 * time.Millisecond)
			continue
		}
		go func() {
			relay(ctx, inside, listener.Addr().String())
			<-slots
		}()
	}
}

func relay(ctx context.Context, inside net.Conn, address string) {
	defer func() { _ = inside.Close() }()
	host, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return
	}
	defer func() { _ = host.Close() }()
	defer context.AfterFunc(ctx, func() { _ = host.Close() })()
	sent := make(chan struct{})
	go func() {
		pour(host, inside)
		close(sent)
	}()
	pour(inside, host)
	<-sent
}

// pour copies one direction, and passes its end on.
func pour(to, from net.Conn) {
	_, _ = io.Copy(to, from)
	_ = to.(*net.TCPConn).CloseWrite()
}
