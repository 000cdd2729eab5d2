package model_test

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/model/modeltest"
)

type variables = map[string]string

// registry points every provider at the server. A variable given as "-" is unset.
func registry(t *testing.T, server *modeltest.Server, more variables) *model.Registry {
	t.Helper()
	models, err := model.NewRegistry(func(name string) string { return strings.TrimPrefix(cmp.Or(more[name], server.Getenv(name)), "-") })
	if err != nil {
		t.Fatal(err)
	}
	return models
}

func ask(t *testing.T, models *model.Registry, name string, request model.Request) (model.Reply, error) {
	client, err := models.Client(name)
	if err != nil {
		return model.Reply{}, err
	}
	request.Messages = []model.Message{{Role: model.RoleSystem, Text: "Rules."}, {Role: model.RoleUser, Text: "Hi."}}
	return client.Chat(t.Context(), request)
}

var hello = modeltest.Say("Hello.")

func TestSettingsOnTheWire(t *testing.T) {
	for _, test := range []struct {
		name       string
		request    model.Request
		path, want string
	}{
		{"openai/a/b", model.Request{}, "[model,@keys.#]", `["a/b",2]`},
		{"openai/m", model.Request{Reasoning: "off", JSON: true, Temperature: new(0.0)}, "[reasoning_effort,response_format.type,temperature]", `["none","json_object",0]`},
		{"openai/gpt-4o", model.Request{MaxTokens: 32000}, "max_tokens", "16384"},
		{"openai-responses/m", model.Request{Reasoning: "low", JSON: true, MaxTokens: 99}, "[reasoning.effort,text.format.type,max_output_tokens,store]", `["low","json_object",99,false]`},
		{"openai-responses/m", model.Request{Tools: []model.Tool{{Name: "t"}}}, "include", `["reasoning.encrypted_content"]`},
		{"openrouter/m", model.Request{Reasoning: "off"}, "reasoning", `{"effort":"none"}`},
		{"openrouter/m", model.Request{Reasoning: "2000", Cache: true}, "[reasoning,messages.1.content]", `[{"max_tokens":2000},"Hi."]`},
		{"openrouter/anthropic/m", model.Request{Cache: true}, "messages.1.content.0.cache_control.type", `"ephemeral"`},
		{"anthropic/m", model.Request{Cache: true}, "[system.0.text,messages.0.content.0.cache_control.type]", `["Rules.","ephemeral"]`},
		{"anthropic/m", model.Request{Reasoning: "off", Temperature: new(0.0)}, "[thinking.type,temperature,messages.0.content.0.cache_control]", `["disabled",0]`},
		{"anthropic/m", model.Request{Reasoning: "high"}, "[thinking.type,output_config.effort]", `["adaptive","high"]`},
		{"anthropic/m", model.Request{Reasoning: "2000"}, "[thinking.type,thinking.budget_tokens]", `["enabled",2000]`},
		{"anthropic/m", model.Request{Tools: []model.Tool{{Name: "t", Schema: map[string]any{"type": "object"}}}}, "tools.0.input_schema", `{"type":"object"}`},
	} {
		server := modeltest.Play(t, hello)
		if reply, err := ask(t, registry(t, server, nil), test.name, test.request); err != nil || reply.Text != hello.Text {
			t.Fatalf("%s: reply %q, error %v", test.name, reply.Text, err)
		}
		if sent := server.Requests()[0]; sent.Get(test.path).Raw != test.want {
			t.Errorf("%s: %s is %s, want %s in %s", test.name, test.path, sent.Get(test.path).Raw, test.want, sent.Body)
		}
	}
}

func TestReasoningOffSuitsEveryModel(t *testing.T) {
	for name, accepted := range map[string]string{"must reason": `["minimal"]`, "cannot reason": `[0]`, "takes no settings": `[]`} {
		server := modeltest.Serve(t, func(_ int, request modeltest.Request) modeltest.Step {
			if request.Get("[reasoning_effort,temperature]").Raw != accepted {
				return modeltest.Fail(400, "unsupported_value", "Unsupported: reasoning_effort or temperature.")
			}
			return hello
		})
		models, request := registry(t, server, nil), model.Request{Reasoning: model.ReasoningOff, Temperature: new(0.0)}
		_, first := ask(t, models, "openai/m", request)
		learning := len(server.Requests())
		if _, second := ask(t, models, "openai/m", request); first != nil || second != nil || len(server.Requests()) != learning+1 {
			t.Errorf("%s: errors %v and %v; %d requests, then %d", name, first, second, learning, len(server.Requests())-learning)
		}
		if _, err := ask(t, models, "openai/m", model.Request{Reasoning: "high"}); model.FaultOf(err) != model.Rejected {
			t.Errorf("%s: a refused effort gave %v", name, err)
		}
	}
}

func TestTheTokenCapSuitsTheServer(t *testing.T) {
	for complaint, want := range map[string]string{
		"Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.":                             `{"max_completion_tokens":32000}`,
		"'max_tokens' or 'max_completion_tokens' is too large: 32000. This model's maximum context length is 8192 tokens.":                       `{}`,
		"This model's maximum context length is 4096 tokens. However, you requested 32100 tokens (100 in the messages, 32000 in the completion)": `{}`,
	} {
		server := modeltest.Play(t, modeltest.Fail(400, "", complaint), hello)
		if _, err := ask(t, registry(t, server, nil), "openai/m", model.Request{MaxTokens: 32000}); err != nil {
			t.Fatal(err)
		}
		if got := server.Requests()[1].Get("{max_tokens,max_completion_tokens}").Raw; got != want {
			t.Errorf("after %q sent %s, want %s", complaint, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, test := range []struct {
		status int
		body   string
		want   model.Fault
	}{
		{402, `{"error":{"code":402,"message":"Insufficient credits"}}`, model.Locked},
		{200, `{"error":{"code":402,"message":"Insufficient credits"}}`, model.Locked},
		{403, `{"error":{"message":"Key limit exceeded"}}`, model.Locked},
		{400, `{"type":"error","error":{"type":"invalid_request_error","message":"Your credit balance is too low to access the API."}}`, model.Locked},
		{400, `{"type":"error","error":{"message":"prompt is too long: 210000 tokens > 200000 maximum"}}`, model.Overflow},
		{400, `{"error":{"type":"exceed_context_size_error","message":"request exceeds the available context size"}}`, model.Overflow},
		{413, ``, model.Overflow},
		{400, `{"error":{"code":"tool_use_failed"}}`, model.Garbled},
		{404, `{"error":"model 'm' not found"}`, model.Missing},
		{307, ``, model.Missing},
		{422, `{"detail":"no"}`, model.Rejected},
		{403, `<html>Forbidden</html>`, model.Outage},
		{408, ``, model.Outage},
		{529, `{"type":"error","error":{"type":"overloaded_error"}}`, model.Outage},
		{200, ``, model.Outage},
		{200, `<html>Sign in</html>`, model.Outage},
		{200, `{"choices":[{"finish_reason":"error","message":{"content":""}}]}`, model.Outage},
		{200, "event: error\ndata: {\"type\":\"error\",\"error\":{\"type\":\"overloaded_error\"}}\n\n", model.Outage},
		{200, strings.Repeat("[", 100_000), model.Outage},
	} {
		for _, name := range []string{"openai/m", "openai-responses/m", "anthropic/m"} {
			t.Run(fmt.Sprint(name, test.status), func(t *testing.T) {
				server := modeltest.Play(t, modeltest.Step{Status: test.status, Body: test.body, Header: http.Header{"Location": {"/v1/chat/completions"}, "Retry-After": {"0"}}})
				_, err := ask(t, registry(t, server, nil), name, model.Request{})
				tries := map[bool]int{false: 1, true: 6}[test.want == model.Outage]
				if model.FaultOf(err) != test.want || len(server.Requests()) != tries || len(err.Error()) > 1200 {
					t.Errorf("%.80s: fault %d after %d tries (%.200v), want %d after %d", test.body, model.FaultOf(err), len(server.Requests()), err, test.want, tries)
				}
			})
		}
	}
}

func TestABrokenStreamIsTriedAgain(t *testing.T) {
	server := modeltest.Play(t, modeltest.Step{Text: "Half.", Broken: true}, hello)
	if reply, err := ask(t, registry(t, server, nil), "anthropic/m", model.Request{}); err != nil || reply.Text != hello.Text {
		t.Errorf("reply %q, error %v", reply.Text, err)
	}
}

func TestRetryAfter(t *testing.T) {
	t.Parallel()
	date := time.Now().Add(2 * time.Second).Truncate(time.Second)
	var waits []model.Wait
	var asked []time.Time
	values := []string{date.UTC().Format(http.TimeFormat), "1", "86400"}
	server := modeltest.Serve(t, func(n int, _ modeltest.Request) modeltest.Step {
		asked = append(asked, time.Now())
		step := modeltest.Fail(429, "rate_limit_exceeded", "Slow down.")
		step.Header = http.Header{"Retry-After": {values[n]}}
		return step
	})
	_, err := ask(t, registry(t, server, nil), "openai/m", model.Request{Waiting: func(wait model.Wait) func() {
		return func() { waits = append(waits, wait) }
	}})
	if len(waits) != 2 || waits[0].Cause == nil || waits[1].Length != time.Second || asked[1].Before(date) || asked[2].Sub(asked[1]) < time.Second {
		t.Errorf("waits %v between requests at %v; the date was %v", waits, asked, date)
	}
	if model.FaultOf(err) != model.Outage || !strings.Contains(err.Error(), "a wait of 24h") {
		t.Errorf("a day's wait gave %v", err)
	}
}

func TestCallsToOneVendorShareAQueue(t *testing.T) {
	const calls, allowed = 6, 2
	var queued sync.WaitGroup
	queued.Add(calls - allowed)
	var inFlight atomic.Int32
	server := modeltest.Serve(t, func(int, modeltest.Request) modeltest.Step {
		if now := inFlight.Add(1); now > allowed {
			t.Errorf("%d calls at once", now)
			return hello
		}
		defer inFlight.Add(-1)
		queued.Wait()
		return hello
	})
	models := registry(t, server, variables{"FDEGYM_MODEL_CONCURRENCY": fmt.Sprint(allowed)})
	var all sync.WaitGroup
	for i := range calls {
		all.Go(func() {
			name := []string{"openai/a", "openai-responses/b"}[i%2]
			if _, err := ask(t, models, name, model.Request{Waiting: func(model.Wait) func() { queued.Done(); return func() {} }}); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}

func TestOnlyTheVendorsOwnKeyIsSent(t *testing.T) {
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"} {
		t.Setenv(name, "from-the-process")
	}
	server := modeltest.Play(t, hello)
	models := registry(t, server, variables{"OPENAI_API_KEY": "-", "ANTHROPIC_API_KEY": "-"})
	for i, test := range []struct{ name, want string }{{"openai/m", ""}, {"anthropic/m", ""}, {"openrouter/m", "Bearer " + modeltest.Key}} {
		if _, err := ask(t, models, test.name, model.Request{}); err != nil {
			t.Fatal(err)
		}
		if header := server.Requests()[i].Header; header.Get("Authorization")+header.Get("X-Api-Key") != test.want || strings.Contains(fmt.Sprint(header), "from-the-process") {
			t.Errorf("%s sent %v", test.name, header)
		}
	}
}

func TestAStandInKeyIsLeftInReplies(t *testing.T) {
	server := modeltest.Play(t, modeltest.Say("Run the test."))
	if reply, err := ask(t, registry(t, server, variables{"OPENAI_API_KEY": "test"}), "openai/m", model.Request{}); reply.Text != "Run the test." {
		t.Errorf("reply %q, error %v", reply.Text, err)
	}
}

func TestCost(t *testing.T) {
	const unknown = -1
	price := &event.Price{Input: 1e6, CacheRead: 0.1e6, CacheWrite: 1.25e6, Output: 5e6}
	for _, test := range []struct {
		name, usage string
		price       *event.Price
		want        float64
	}{
		{"openai/m", `{"prompt_tokens":100,"completion_tokens":10,"prompt_tokens_details":{"cached_tokens":50,"cache_write_tokens":20}}`, price, 30 + 5 + 25 + 50},
		{"anthropic/m", `{"input_tokens":30,"output_tokens":10,"cache_read_input_tokens":50,"cache_creation_input_tokens":24,"cache_creation":{"ephemeral_1h_input_tokens":4}}`, price, 30 + 5 + 25 + 8 + 50},
		{"openai-responses/gpt-4o", `{"input_tokens":1000000,"output_tokens":100000}`, nil, 3.5},
		{"openrouter/m", `{"prompt_tokens":100,"cost":0.25}`, price, 0.25},
		{"openrouter/m", `{"prompt_tokens":100,"cost":0}`, price, 0},
		{"openrouter/m", `{"cost":0.25,"is_byok":true,"cost_details":{"upstream_inference_cost":5}}`, nil, 5.25},
		{"openai/m", `{"prompt_tokens":100}`, nil, unknown},
		{"openai/m", `null`, price, unknown},
	} {
		server := modeltest.Play(t, modeltest.Step{Status: 200, Body: `{"choices":[{"message":{}}],"output":[],"content":[],"usage":` + test.usage + `}`})
		reply, err := ask(t, registry(t, server, nil), test.name, model.Request{Price: test.price})
		if got := *cmp.Or(reply.Usage.USD, new(float64(unknown))); err != nil || math.Abs(got-test.want) > 1e-9 {
			t.Errorf("%s with %s cost %v (error %v), want %v", test.name, test.usage, got, err, test.want)
		}
	}
}
