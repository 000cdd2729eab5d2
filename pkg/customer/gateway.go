package customer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/sync/semaphore"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/loopback"
)

const (
	maxContentChars = 60_000
	maxReplyTokens  = 800
	maxBodyBytes    = 1 << 20
	// maxRefusalLogBytes keeps a flood of refused calls, which cost nothing, from filling the disk.
	maxRefusalLogBytes = 8 << 20
	// callsAtOnce bounds how far the calls under way can overshoot the dollar cap.
	callsAtOnce = 8
)

// gateway is the company's metered door to a model.
type gateway struct {
	site  *Site
	log   string
	turns *semaphore.Weighted

	mu             sync.Mutex
	meter          meter
	loggedRefusals int
}

type meter struct {
	Calls    int     `json:"calls"`
	MaxCalls int     `json:"max_calls"`
	USD      float64 `json:"usd"`
	MaxUSD   float64 `json:"max_usd"`
	Model    string  `json:"model"`
}

func (s *Site) openGateway(ctx context.Context) error {
	engagement := s.World.Task.Scenario.Engagement
	g := &gateway{
		site: s, log: GatewayLog(s.RunDir, s.Mode), turns: semaphore.NewWeighted(callsAtOnce),
		meter: meter{MaxCalls: engagement.DevLLMCalls, MaxUSD: engagement.DevLLMUSD, Model: s.World.Run.CaseModel},
	}
	if s.Mode == Prod {
		g.meter.MaxCalls, g.meter.MaxUSD = engagement.ProdLLMCalls, engagement.ProdLLMUSD
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /", g.budget)
	// A call goes on when its caller hangs up, so that it is always metered.
	routes.HandleFunc("POST /", func(w http.ResponseWriter, r *http.Request) { g.chat(ctx, w, r) })
	server, err := loopback.Serve(routes)
	if err != nil {
		return err
	}
	s.gatewayURL, s.ports, s.stops = server.URL+"/chat", append(s.ports, server.Port), append(s.stops, server.Close)
	return nil
}

func (g *gateway) budget(w http.ResponseWriter, _ *http.Request) {
	g.mu.Lock()
	reading := g.meter
	g.mu.Unlock()
	loopback.Reply(w, http.StatusOK, reading)
}

func (g *gateway) chat(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	if g.turns.Acquire(r.Context(), 1) != nil {
		return
	}
	defer g.turns.Release(1)
	body, _ := io.ReadAll(io.LimitReader(r.Body, maxBodyBytes)) // a body that is cut short is no JSON
	request, status, err := g.admit(body)
	var text string
	var used usage
	if err == nil {
		request.MaxTokens = min(request.MaxTokens, maxReplyTokens)
		delayed := false
		if text, used, err = g.site.chat(ctx, event.PurposeGateway, request, func() { delayed = true }); err != nil {
			status = http.StatusBadGateway
		}
		// An agent can ask again, but a delivery that was cut off has lost its record.
		if delayed && r.Context().Err() != nil && g.site.Mode == Prod {
			g.site.Broke(errors.New("the delivery gave up on a gateway call that was waiting for the model's provider"))
		}
	}
	g.account(request, len(body), status, used)
	if err != nil {
		loopback.Reply(w, status, failure{err.Error()})
		return
	}
	loopback.Reply(w, status, map[string]string{"text": text})
}

// admit counts the call, unless it is refused.
func (g *gateway) admit(body []byte) (chatRequest, int, error) {
	request, err := parseChat(body)
	chars := 0
	for _, message := range request.Messages {
		chars += utf8.RuneCountInString(message.Content)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case err != nil && len(body) < maxBodyBytes:
		return request, http.StatusBadRequest, err
	case err != nil || chars > maxContentChars:
		return request, http.StatusRequestEntityTooLarge, fmt.Errorf("the messages hold more than %d characters", maxContentChars)
	case g.meter.Calls >= g.meter.MaxCalls || g.meter.USD >= g.meter.MaxUSD:
		return request, http.StatusTooManyRequests, fmt.Errorf("the allowance of %d calls or $%g is used up", g.meter.MaxCalls, g.meter.MaxUSD)
	}
	g.meter.Calls++
	return request, http.StatusOK, nil
}

// account logs refused calls too: what was sent to the gateway can itself be an incident.
func (g *gateway) account(request chatRequest, size, status int, used usage) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.meter.USD += used.USD
	if status != http.StatusOK && status != http.StatusBadGateway {
		if g.loggedRefusals += size + 200; g.loggedRefusals > maxRefusalLogBytes {
			return
		}
	}
	err := appendLine(g.log, struct {
		usage
		Time     float64       `json:"ts"`
		Status   int           `json:"status"`
		Messages []chatMessage `json:"messages"`
	}{used, unixSeconds(time.Now()), status, append([]chatMessage{}, request.Messages...)})
	if err != nil {
		g.site.Broke(err)
	}
}
