package pyhost

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

// A request on the socket is one of these letters, a length, and a body.
const (
	requestRun  = 'R'
	requestChat = 'C'

	maxRequestBytes = 16 << 20
)

// ChatFunc answers llm.chat. It takes the gateway's JSON request, and returns a value for JSON.
type ChatFunc func(ctx context.Context, request []byte) any

func (p *Process) socketPath() string { return filepath.Join(p.dir, "socket") }

// serveSocket takes the requests of the launcher and the llm module. No sandbox can see the socket.
func (p *Process) serveSocket(ctx context.Context) (stop func(), err error) {
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: p.socketPath()})
	if errors.Is(err, syscall.EINVAL) {
		err = fmt.Errorf("%w; set TMPDIR to a shorter path", err)
	}
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	var serving sync.WaitGroup
	serving.Go(func() {
		for {
			conn, err := listener.AcceptUnix()
			if err != nil {
				return
			}
			serving.Go(func() { p.serveRequest(ctx, conn) })
		}
	})
	return func() { cancel(); _ = listener.Close(); serving.Wait() }, nil
}

func (p *Process) serveRequest(ctx context.Context, conn *net.UnixConn) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	kind, files, body, err := readRequest(conn)
	defer func() {
		for _, file := range files {
			_ = file.Close()
		}
	}()
	if err != nil {
		return // its sender was killed, or leaves word that it failed
	}
	// The sender says no more, so a read ends only when it is killed.
	go func() { _, _ = conn.Read(make([]byte, 1)); cancel() }()
	switch {
	case kind == requestRun && len(files) == 3:
		status := p.delivered.run(ctx, launchOf(body, files))
		_, _ = conn.Write([]byte{byte(status)})
	case kind == requestChat && p.access.Chat != nil:
		_ = json.NewEncoder(conn).Encode(p.access.Chat(ctx, body)) //nolint:errchkjson // the llm module reports a missing reply
	case kind == requestChat:
		_, _ = io.WriteString(conn, `{"error": "no model is offered to this part of a case"}`)
	}
}

func readRequest(conn *net.UnixConn) (kind byte, files []*os.File, body []byte, err error) {
	first, control := make([]byte, 1), make([]byte, syscall.CmsgSpace(3*4))
	_, controlBytes, _, _, err := conn.ReadMsgUnix(first, control)
	if err != nil {
		return 0, nil, nil, err
	}
	messages, _ := syscall.ParseSocketControlMessage(control[:controlBytes])
	for _, message := range messages {
		descriptors, _ := syscall.ParseUnixRights(&message)
		for _, descriptor := range descriptors {
			files = append(files, os.NewFile(uintptr(descriptor), "stream"))
		}
	}
	var length uint32
	if err := binary.Read(conn, binary.BigEndian, &length); err != nil {
		return 0, files, nil, err
	}
	body = make([]byte, min(length, maxRequestBytes))
	_, err = io.ReadFull(conn, body)
	return first[0], files, body, err
}
