package benchmarks

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"
)

const (
	completion = `{"id":"c","object":"chat.completion","created":1,"model":"instant",` +
		`"choices":[{"index":0,"message":%s,"finish_reason":%q}],"usage":{"prompt_tokens":100,"completion_tokens":10,"total_tokens":110}}`
	commandMessage = `{"role":"assistant","content":"","tool_calls":[{"id":"call_%d","type":"function","function":{"name":%q,"arguments":"{\"command\":\"echo $((6*7))ok\"}"}}]}`
	lastMessage    = `{"role":"assistant","content":"Done."}`
	// Only a shell that ran the command can put this into a request.
	commandOutput = `42ok`
)

// instantModel asks every conversation for a number of trivial commands, and then stops. It does as
// little as a server can, so that its time hides no harness's.
type instantModel struct {
	url      string
	commands int
	// hold, if it is set, is called before a reply, with the number of commands run so far.
	hold func(ran int)

	mu sync.Mutex
	// began and ended are when the first and the latest request came.
	began, ended time.Time
	calls        int
	// bodies are the first conversation's worth of requests.
	bodies [][]byte
}

func serveModel(b *testing.B, commands int, hold func(ran int)) *instantModel {
	m := &instantModel{commands: commands, hold: hold}
	server := httptest.NewServer(m)
	b.Cleanup(server.Close)
	m.url = server.URL + "/v1"
	return m
}

func (m *instantModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body := make([]byte, max(r.ContentLength, 0))
	if _, err := io.ReadFull(r.Body, body); err != nil {
		return
	}
	m.note(body)
	ran, tool := bytes.Count(body, []byte(commandOutput)), "bash"
	if m.hold != nil {
		m.hold(ran)
	}
	if bytes.Contains(body, []byte(`"run_command"`)) {
		tool = "run_command"
	}
	w.Header().Set("Content-Type", "application/json")
	if ran < m.commands {
		_, _ = fmt.Fprintf(w, completion, fmt.Sprintf(commandMessage, ran, tool), "tool_calls")
	} else {
		_, _ = fmt.Fprintf(w, completion, lastMessage, "stop")
	}
}

func (m *instantModel) note(body []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ended = time.Now(); m.calls == 0 {
		m.began = m.ended
	}
	if m.calls++; len(m.bodies) < m.commands {
		m.bodies = append(m.bodies, body)
	}
}

// turnsPerSecond is the rate from the first request to the last, which leaves out a program's start
// and its scoring. It fails unless each run had every command carried out at the first try.
func (m *instantModel) turnsPerSecond(b *testing.B, runs int) float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	if want := runs * (m.commands + 1); m.calls != want {
		b.Fatalf("the model was called %d times, not %d", m.calls, want)
	}
	return float64(runs*m.commands) / m.ended.Sub(m.began).Seconds()
}
