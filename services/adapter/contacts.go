package adapter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/loopback"
	"github.com/fdegym/fdegym/pkg/pyhost"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
)

// maxBodyBytes holds the longest message with every character escaped.
const maxBodyBytes = 16 * contact.MaxMessageChars

// contacts carries an attempt's contacts to the stakeholder service, one at a time, and runs its trials.
type contacts struct {
	attempt *attempt

	mu       sync.Mutex
	client   *contact.Client
	pilot    *pyhost.Process
	spentUSD float64
}

// routes serves bin/ask and bin/pilot. The token keeps out other users of the machine.
func (c *contacts) routes(ctx context.Context, token string) http.Handler {
	routes := http.NewServeMux()
	for pattern, op := range map[string]contact.Op{
		"GET /%s/who": contact.Who, "GET /%s/now": contact.Now, "GET /%s/inbox": contact.Inbox,
		"POST /%s/ask": contact.Ask, "POST /%s/wait": contact.Wait, "POST /%s/pilot": contact.ReserveTrial,
	} {
		routes.HandleFunc(fmt.Sprintf(pattern, token), func(w http.ResponseWriter, r *http.Request) {
			request, err := requestOf(op, w, r)
			if err != nil {
				loopback.Reply(w, http.StatusBadRequest, contact.View{Error: err.Error()})
				return
			}
			loopback.Reply(w, http.StatusOK, c.inTurn(ctx, r.Context(), request))
		})
	}
	return routes
}

// inTurn makes a contact after those before it, if it is still wanted then. Once begun, a contact
// goes on when the agent hangs up, so that it is always charged.
func (c *contacts) inTurn(ctx, wanted context.Context, request contact.Request) contact.View {
	c.mu.Lock()
	defer c.mu.Unlock()
	if wanted.Err() != nil {
		return contact.View{Error: "it was withdrawn"}
	}
	view, err := c.make(ctx, request)
	if err != nil {
		c.attempt.work.Break(err)
		view.Error = "nobody can be reached"
	}
	return view
}

func requestOf(op contact.Op, w http.ResponseWriter, r *http.Request) (contact.Request, error) {
	var body struct {
		To, Question string
		Hours        float64
	}
	if op == contact.Ask || op == contact.Wait {
		err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBodyBytes)).Decode(&body)
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return contact.Request{}, fmt.Errorf("the message is longer than the limit of %d characters; it was not sent", contact.MaxMessageChars)
		}
		if err != nil {
			return contact.Request{}, fmt.Errorf("the request is not the JSON that was expected: %w", err)
		}
	}
	return contact.Request{Op: op, To: body.To[:min(len(body.To), 200)], Text: body.Question, Hours: body.Hours}, nil
}

// make makes a contact. Its error is never the agent's fault.
func (c *contacts) make(ctx context.Context, request contact.Request) (contact.View, error) {
	if request.Op == contact.ReserveTrial && !c.attempt.world.Task.Scenario.HasTrials() {
		return contact.View{Error: "this engagement has no trial runs"}, nil
	}
	reply, err := c.send(ctx, request)
	if err != nil || reply.Trial == 0 {
		return reply.View, err
	}
	result, err := c.runTrial(ctx, reply.Trial)
	if err != nil {
		return contact.View{}, err
	}
	reply, err = c.send(ctx, contact.Request{Op: contact.PriceTrial, Trial: result})
	return reply.View, err
}

func (c *contacts) send(ctx context.Context, request contact.Request) (contact.Reply, error) {
	defer c.attempt.desk.Excuse()()
	reply, err := c.client.Send(ctx, request)
	if reply.SpentUSD > c.spentUSD {
		c.attempt.work.Spend(reply.SpentUSD - c.spentUSD)
		c.spentUSD = reply.SpentUSD
	}
	if reply.Fault != "" {
		err = &agent.Fault{Remedy: reply.Remedy, Err: errors.New("the stakeholder service: " + reply.Fault)}
	}
	return reply, err
}

// runTrial lets case code at the workspace only while the agent's processes stand still.
func (c *contacts) runTrial(ctx context.Context, number int) (*contact.TrialResult, error) {
	a := c.attempt
	resume, err := a.desk.pause(ctx)
	if err != nil {
		return nil, err
	}
	defer resume()
	if _, err := filetree.Clean(a.path(workspaceFolder)); err != nil {
		return nil, err
	}
	if c.pilot == nil {
		if c.pilot, err = a.world.Start(ctx, a.site.Access(a.path(workspaceFolder))); err != nil {
			return nil, err
		}
	}
	return c.pilot.Trial(ctx, number)
}

func (c *contacts) endTrials() {
	if c.pilot != nil {
		c.pilot.Close()
	}
}
