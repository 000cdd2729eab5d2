// Package modeltest is a model provider for tests. It listens on loopback, plays a script in the
// wire formats of OpenAI and Anthropic, streamed or not, and refuses what they would refuse.
package modeltest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// Key is the API key in a server's Env.
const Key = "sk-modeltest-0123456789abcdef"

// The tokens that a reply reports unless its step says otherwise.
const (
	PromptTokens     = 100
	CompletionTokens = 10
)

// Step is one response.
type Step struct {
	Text string
	// Reasoning comes with the signatures and details that the format has.
	Reasoning string
	Calls     []Call
	Truncated bool
	// PromptTokens includes CachedTokens.
	PromptTokens, CachedTokens int
	// USD is the provider's own figure, as OpenRouter gives it.
	USD *float64
	// Broken ends a stream half way.
	Broken bool

	// Status, if it is set, sends Header and Body in place of a reply.
	Status int
	Header http.Header
	Body   string
}

// Call is a tool call. Its arguments need not be JSON.
type Call struct{ Name, Arguments string }

// Say is a reply with no tool call.
func Say(text string) Step { return Step{Text: text} }

// Use is a reply with one tool call.
func Use(tool, arguments string) Step { return Step{Calls: []Call{{tool, arguments}}} }

// Command is a reply that runs a command with the run_command tool.
func Command(command string) Step { return Use("run_command", encode(object{"command": command})) }

// Fail is an error response, in a shape that both vendors' SDKs read.
func Fail(status int, code, message string) Step {
	return Step{Status: status, Body: encode(object{"type": "error", "error": object{"type": code, "code": code, "message": message}})}
}

// Request is one that the server got.
type Request struct {
	Path   string
	Header http.Header
	Body   string
}

// Get reads the body by a gjson path.
func (r Request) Get(path string) gjson.Result { return gjson.Get(r.Body, path) }

// Server is a running provider.
type Server struct {
	// URL is http://127.0.0.1:PORT.
	URL string

	t        testing.TB
	respond  func(n int, request Request) Step
	mu       sync.Mutex
	requests []Request
}

// Play starts a server that gives the steps in order, and the last one ever after.
func Play(t testing.TB, steps ...Step) *Server {
	return Serve(t, func(n int, _ Request) Step { return steps[min(n, len(steps)-1)] })
}

// Serve starts a server that asks respond for each step; n counts requests from 0. A request that
// a real provider would refuse fails the test. The server stops when the test ends.
func Serve(t testing.TB, respond func(n int, request Request) Step) *Server {
	s := &Server{t: t, respond: respond}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Env holds the variables that point every provider at the server, and make retries quick.
func (s *Server) Env() map[string]string {
	return map[string]string{
		"OPENAI_BASE_URL": s.URL + "/v1", "OPENAI_API_KEY": Key,
		"OPENROUTER_BASE_URL": s.URL + "/api/v1", "OPENROUTER_API_KEY": Key,
		"ANTHROPIC_BASE_URL": s.URL, "ANTHROPIC_API_KEY": Key,
		"FDEGYM_MODEL_BACKOFF": "1ms",
	}
}

// Getenv looks a variable up in Env, for model.NewRegistry.
func (s *Server) Getenv(name string) string { return s.Env()[name] }

// Requests returns the requests so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// format is one API.
type format struct {
	check  func(Request) error
	whole  func(reply) object
	stream func(reply) []object
	// last follows the events of a whole stream.
	last string
}

var formats = map[string]format{
	"completions": {checkChat, chatWhole, chatStream, "data: [DONE]\n\n"},
	"responses":   {checkResponses, responsesWhole, responsesStream, ""},
	"messages":    {checkMessages, messagesWhole, messagesStream, ""},
}

// reply is a step as the answer to one request.
type reply struct {
	Step
	request Request
	number  string
}

func (r reply) callID(i int) string { return "call_" + r.number + "_" + strconv.Itoa(i) }

// Signature is what vouches for a step's reasoning, and must come back with it.
func Signature(reasoning string) string { return "signed:" + reasoning }

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	f, known := formats[path.Base(r.URL.Path)]
	body, err := io.ReadAll(r.Body)
	if !known || err != nil {
		http.NotFound(w, r)
		return
	}
	request := Request{Path: r.URL.Path, Header: r.Header, Body: string(body)}
	s.mu.Lock()
	n := len(s.requests)
	s.requests = append(s.requests, request)
	s.mu.Unlock()

	var step Step
	if err := f.check(request); err != nil {
		s.t.Errorf("a provider would refuse request %d: %v\n%.2000s", n, err, body)
		step = Fail(http.StatusBadRequest, "invalid_request_error", err.Error())
	} else {
		step = s.respond(n, request)
	}
	if step.PromptTokens == 0 {
		step.PromptTokens = PromptTokens
	}
	answer := reply{step, request, strconv.Itoa(n)}

	w.Header().Set("Content-Type", "application/json")
	switch {
	case step.Status != 0:
		for name, values := range step.Header {
			w.Header()[name] = values
		}
		w.WriteHeader(step.Status)
		_, _ = io.WriteString(w, step.Body)
	case request.Get("stream").Bool():
		writeStream(w, f, answer)
	default:
		_, _ = io.WriteString(w, encode(f.whole(answer)))
	}
}

func writeStream(w http.ResponseWriter, f format, answer reply) {
	w.Header().Set("Content-Type", "text/event-stream")
	events, last := f.stream(answer), f.last
	if answer.Broken {
		events, last = events[:len(events)/2], ""
	}
	for _, data := range events {
		if name, named := data["type"].(string); named {
			_, _ = io.WriteString(w, "event: "+name+"\n")
		}
		_, _ = io.WriteString(w, "data: "+encode(data)+"\n\n")
		_ = http.NewResponseController(w).Flush()
	}
	_, _ = io.WriteString(w, last)
}

type object = map[string]any

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// halves splits text for two deltas of a stream. Empty text has none.
func halves(text string) []string {
	runes := []rune(text)
	return slices.DeleteFunc([]string{string(runes[:len(runes)/2]), string(runes[len(runes)/2:])}, func(s string) bool { return s == "" })
}
