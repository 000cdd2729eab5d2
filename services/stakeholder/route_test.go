package stakeholder

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/model/modeltest"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

// What a router model says, at a cent a time.
var (
	sayHours = modeltest.Step{Text: `{"topics": [{"id": "hours"}]}`, USD: new(0.01)}
	sayCode  = modeltest.Step{Text: `{"topics": [{"id": "code", "conditions_met": true}]}`, USD: new(0.01)}
)

// routed is a deployment whose router model is played by a server.
type routed struct {
	*testing.T
	bus    *bus.Bus
	server *modeltest.Server
	task   event.Task
}

func newRouted(t *testing.T, server *modeltest.Server) routed {
	b := bustest.Start(t, bus.Options{})
	return routed{t, b, server, scenariotest.Task(t, "live", nil, b.Blobs("p").Put)}
}

func (r routed) replica() *service {
	models, err := model.NewRegistry(r.server.Getenv)
	if err != nil {
		r.Fatal(err)
	}
	return newService(r.bus, models)
}

// question is a run's contact after so many others.
func (r routed) question(experiment, run string, seen int) contact.Request {
	return contact.Request{
		Source: event.Source{Experiment: experiment, Plan: "p", Run: run, Attempt: 1, Producer: event.Stakeholder},
		Task:   r.task, RouterModel: "openrouter/test/router", Key: fmt.Sprint(seen), Seen: seen, Op: contact.Ask, To: "li", Text: "Well?",
	}
}

func (r routed) send(replica *service, request contact.Request) contact.Reply {
	reply, err := replica.handle(r.Context(), request)
	if err != nil {
		r.Error(err)
	}
	return reply
}

func (r routed) kinds(request contact.Request) string {
	stored, err := r.bus.Read(r.Context(), bus.Trace(request.Source), 0)
	if err != nil {
		r.Fatal(err)
	}
	var kinds []string
	for _, e := range stored {
		kinds = append(kinds, string(e.Kind))
	}
	return strings.Join(kinds, " ")
}

func TestAQuestionIsDecidedOnceForAnExperiment(t *testing.T) {
	r := newRouted(t, modeltest.Play(t, sayHours, sayCode))
	for _, c := range []struct {
		request       contact.Request
		answer, kinds string
		usd           float64
	}{
		{r.question("e", "first", 0), "九点开门。", "model_call message", 0.01},
		{r.question("e", "repeat", 0), "九点开门。", "message", 0},
		{r.question("e", "repeat", 1), "1234", "message model_call message", 0.01},
		{r.question("another", "elsewhere", 0), "1234", "model_call message", 0.01},
	} {
		if reply := r.send(r.replica(), c.request); reply.View.Answer != c.answer || reply.SpentUSD != c.usd || r.kinds(c.request) != c.kinds {
			t.Errorf("%s: %+v after %s", c.request.Source.Run, reply, r.kinds(c.request))
		}
	}
}

func TestReplicasWhoseModelsDisagreeGiveOneAnswer(t *testing.T) {
	for _, runs := range [][2]string{{"a", "b"}, {"a", "a"}} {
		var bothAsking, racing sync.WaitGroup
		bothAsking.Add(2)
		r := newRouted(t, modeltest.Serve(t, func(n int, _ modeltest.Request) modeltest.Step {
			bothAsking.Done()
			bothAsking.Wait()
			return []modeltest.Step{sayHours, sayCode}[n]
		}))
		var answers [2]string
		for i, run := range runs {
			replica := r.replica()
			racing.Go(func() { answers[i] = r.send(replica, r.question("e", run, 0)).View.Answer })
		}
		racing.Wait()
		if answers[0] == "" || answers[0] != answers[1] {
			t.Errorf("runs %v were told %q", runs, answers)
		}
		if kinds := r.kinds(r.question("e", "a", 0)); runs[1] == "a" && (strings.Count(kinds, "model_call") != 2 || strings.Count(kinds, "message") != 1) {
			t.Errorf("two calls were paid for and one message sent, but the log has %s", kinds)
		}
	}
}

func TestAFailedRouterVoidsTheAttemptAndDecidesNothing(t *testing.T) {
	for remedy, failure := range map[string]modeltest.Step{
		event.RemedyRetry: modeltest.Fail(http.StatusServiceUnavailable, "overloaded", "busy"),
		event.RemedyHalt:  modeltest.Fail(http.StatusUnauthorized, "invalid_api_key", "who?"),
	} {
		r := newRouted(t, modeltest.Play(t, failure))
		replica, request := r.replica(), r.question("e", "a", 0)
		// The caller sends it again if it tires of waiting. That must not begin the retries anew.
		for range 2 {
			if reply := r.send(replica, request); reply.Remedy != remedy || reply.View.Answer != "" || r.kinds(request) != "model_call" {
				t.Errorf("%+v after %s, want %s", reply, r.kinds(request), remedy)
			}
		}
		if tries := len(r.server.Requests()); (tries > 1) != (remedy == event.RemedyRetry) {
			t.Errorf("%s after %d tries", remedy, tries)
		}
		r.server = modeltest.Play(t, sayHours)
		if reply := r.send(r.replica(), r.question("e", "b", 0)); reply.View.Answer != "九点开门。" {
			t.Errorf("after the outage: %+v", reply)
		}
	}
}
