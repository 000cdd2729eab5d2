package program

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/loopback"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/model/ledger"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
)

const mostRequestBytes = 32 << 20

// proxy stands in for the provider. It serves one call at a time, which keeps the limits exact and
// the trace in order.
type proxy struct {
	// ctx is the attempt's: a call that the program gives up on is still paid for, so it is
	// finished and recorded.
	ctx context.Context
	// stop ends the program.
	stop context.CancelFunc

	relay  *model.Relay
	server *loopback.Server
	// token is the program's stand-in for a key. It keeps other users of the machine out.
	token string

	// door lets one request in at a time. mu is held for its call only: a program that sends
	// slowly must not hold up the clock.
	door, mu        sync.Mutex
	ledger          *ledger.Ledger
	transcript      *transcript
	replied, closed bool
	// stopped is why the program was stopped.
	stopped error
	// lastRefusal is why a request was last turned down, by the provider or by the proxy.
	lastRefusal atomic.Pointer[string]
}

func (p *proxy) start(relay *model.Relay) (err error) {
	p.relay, p.token = relay, "fdegym-"+rand.Text()
	if p.server, err = loopback.Serve(p); err != nil {
		return fmt.Errorf("start the model proxy: %w", err)
	}
	return nil
}

// stopAtTimeLimit lets a call in flight end first: its time may turn out to be the provider's.
func (p *proxy) stopAtTimeLimit(running context.Context) {
	for p.ledger.AwaitTimeUp(running) {
		p.mu.Lock()
		if p.ledger.OutOfTime() {
			p.stopFor(limitReached(event.EndMaxTime))
		}
		p.mu.Unlock()
	}
}

// stopFor needs mu. The first cause stands.
func (p *proxy) stopFor(cause error) {
	if !p.closed {
		p.closed, p.stopped = true, cause
	}
	p.stop()
}

// close waits for the call in flight, if there is one, and returns why the program was stopped.
func (p *proxy) close() error {
	if p.server != nil {
		p.server.HangUp()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopFor(nil)
	return p.stopped
}

// environment points the usual variables at the proxy.
func (p *proxy) environment(modelName string) []string {
	address := p.server.URL
	_, id, _ := strings.Cut(modelName, "/")
	return []string{
		"FDEGYM_AGENT_MODEL=" + id,
		"OPENAI_BASE_URL=" + address + "/v1", "OPENAI_API_KEY=" + p.token,
		"ANTHROPIC_BASE_URL=" + address, "ANTHROPIC_API_KEY=" + p.token,
	}
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	response := p.respond(w, r)
	w.Header().Set("Content-Type", response.ContentType)
	w.WriteHeader(response.Status)
	_, _ = w.Write(response.Body)
}

func (p *proxy) respond(w http.ResponseWriter, r *http.Request) model.Response {
	path := strings.TrimPrefix(r.URL.Path, "/v1/")
	switch {
	case !p.isToken(r.Header.Get("X-Api-Key")) && !p.isToken(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")):
		return p.refuse(http.StatusUnauthorized, "send the key that is in OPENAI_API_KEY or ANTHROPIC_API_KEY")
	case r.Method != http.MethodPost || !slices.Contains(p.relay.Paths(), path):
		return p.refuse(http.StatusNotFound, "this model is reached by POST to /v1/"+strings.Join(p.relay.Paths(), " or /v1/"))
	}

	p.door.Lock()
	defer p.door.Unlock()
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, mostRequestBytes))
	if err != nil {
		return p.refuse(http.StatusRequestEntityTooLarge, fmt.Sprintf("send a whole request of at most %d MiB", mostRequestBytes>>20))
	}
	request, err := p.relay.Accept(path, r.Header, body)
	if err != nil {
		return p.refuse(http.StatusBadRequest, err.Error())
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return runOver()
	}
	response, err := p.call(request)
	if err != nil {
		p.stopFor(err)
		return runOver()
	}
	return response
}

func (p *proxy) isToken(text string) bool {
	return subtle.ConstantTimeCompare([]byte(text), []byte(p.token)) == 1
}

// call relays and records one request. An error ends the attempt.
func (p *proxy) call(request *model.Relayed) (model.Response, error) {
	input, err := p.transcript.heard(p.ctx, request.Messages)
	if err != nil {
		return model.Response{}, err
	}
	if ending := p.ledger.Limit(); ending != "" {
		return model.Response{}, limitReached(ending)
	}
	began := time.Now()
	reply, response, failure := request.Send(p.ctx, p.ledger.Waiting(p.ctx))
	if failure != nil && p.ctx.Err() != nil {
		return response, failure
	}
	if err := p.ledger.Call(p.ctx, began, input, reply, failure); err != nil {
		return response, err
	}
	switch fault := model.FaultOf(failure); {
	case failure == nil:
		p.replied = true
		p.transcript.said(reply)
	case fault == model.Outage:
		return response, failure
	// Once the model has replied, what is missing is something that the program asked for.
	case fault == model.Locked, fault == model.Missing && !p.replied:
		return response, &agent.Fault{Remedy: event.RemedyHalt, Err: failure}
	default:
		p.lastRefusal.Store(new(failure.Error()))
	}
	return response, nil
}

func (p *proxy) refuse(status int, message string) model.Response {
	p.lastRefusal.Store(&message)
	return refusal(status, message)
}

// onlyRefused returns the last refusal, if the program made calls and none succeeded. It follows close.
func (p *proxy) onlyRefused() (why string, refused bool) {
	last := p.lastRefusal.Load()
	if last == nil || p.replied {
		return "", false
	}
	return *last, true
}

func runOver() model.Response { return refusal(http.StatusBadRequest, "the run is over") }

// refusal is an error in a shape that both vendors' SDKs read.
func refusal(status int, message string) model.Response {
	detail, _ := json.Marshal(map[string]string{"type": "invalid_request_error", "message": "fdegym: " + message}) //nolint:errchkjson // strings always encode
	return model.Response{Status: status, ContentType: "application/json", Body: fmt.Appendf(nil, `{"type":"error","error":%s}`, detail)}
}
