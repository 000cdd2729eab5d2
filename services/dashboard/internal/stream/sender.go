package stream

import (
	"net/http"
	"time"
)

const (
	// KeepAlive is the longest silence on a stream, which proxies would take for a dead one.
	KeepAlive = 15 * time.Second
	// stallLimit is how long a viewer may take no data before it is dropped. It can resume.
	stallLimit = 30 * time.Second
)

// Sender writes server-sent events.
type Sender struct {
	w       http.ResponseWriter
	control *http.ResponseController
}

// NewSender sets the headers of a stream.
func NewSender(w http.ResponseWriter) Sender {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	return Sender{w, http.NewResponseController(w)}
}

// Send writes whole frames, and flushes them.
func (s Sender) Send(frames []byte) error {
	if err := s.control.SetWriteDeadline(time.Now().Add(stallLimit)); err != nil {
		return err
	}
	if _, err := s.w.Write(frames); err != nil {
		return err
	}
	return s.control.Flush()
}
