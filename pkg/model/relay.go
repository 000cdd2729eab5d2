package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/pkg/event"
)

// Relay passes an agent program's own requests to one model, with the retries, queue and prices
// of a Client.
type Relay struct {
	client *client
	price  *event.Price
}

// Relay returns a relay to the model of that name. A price that is not nil replaces the price
// file's. Its errors are those of Check.
func (r *Registry) Relay(name string, price *event.Price) (*Relay, error) {
	c, err := r.client(name)
	if err != nil {
		return nil, err
	}
	return &Relay{client: c, price: cmp.Or(price, c.listing.Price)}, nil
}

// Paths lists the endpoints that the model's provider has, as they follow /v1/.
func (r *Relay) Paths() []string {
	var paths []string
	for _, f := range r.client.formats {
		paths = append(paths, f.path())
	}
	return paths
}

// Relayed is a program's request, made fit to be sent.
type Relayed struct {
	// Messages is the conversation that it carries, without the assistant's tool calls.
	Messages []Message

	relay   *Relay
	request outgoing
	// hideUsage says that the stream's last chunk is ours: the program did not ask for it.
	hideUsage bool
}

// Response is what a program is to be sent.
type Response struct {
	Status      int
	ContentType string
	Body        []byte
}

// withheldFields would reach another model or the web, escape the record, or change the price.
var withheldFields = []string{
	"models", "route", "fallbacks", "preset", "plugins", "web_search_options", "mcp_servers", "container",
	"background", "conversation", "prompt", "service_tier", "speed",
}

// addedTools are the paths at which a conversation can define more tools.
var addedTools = []string{"input.#.tools|@flatten", `messages.#.content.#.tool.definition|@flatten:{"deep":true}`}

// passedHeaders pick features of an API. No other header of a program's is sent.
var passedHeaders = []string{"Anthropic-Version", "Anthropic-Beta", "OpenAI-Beta"}

// Accept reads a request to one of Paths. It pins the model, and takes out tools that the provider
// would run, such as web search.
func (r *Relay) Accept(path string, header http.Header, body []byte) (*Relayed, error) {
	index := slices.Index(r.Paths(), path)
	if index < 0 {
		return nil, fmt.Errorf("%s is reached at /v1/%s", r.client.name, strings.Join(r.Paths(), " or /v1/"))
	}
	f := r.client.formats[index]
	var fields map[string]json.RawMessage
	if json.Unmarshal(body, &fields) != nil || fields == nil {
		return nil, errors.New("the request must be a JSON object")
	}
	relayed := &Relayed{relay: r, request: outgoing{format: f, header: http.Header{}}}
	for _, name := range passedHeaders {
		if values := header.Values(name); values != nil {
			relayed.request.header.Set(name, strings.Join(values, ","))
		}
	}

	pinned := object{}
	for name, value := range fields {
		if !slices.Contains(withheldFields, name) {
			pinned[name] = value
		}
	}
	pinned["model"] = r.client.id
	// Of a repeated key, gjson reads the first value and a provider the last.
	normal, err := json.Marshal(objectOf(string(body)))
	if err != nil {
		return nil, err
	}
	request := gjson.ParseBytes(normal)
	if err := withholdTools(f, request, gjson.ParseBytes(fields["tools"]), pinned); err != nil {
		return nil, err
	}
	if request.Get("stream").Bool() && f == (chatFormat{}) {
		relayed.hideUsage = !request.Get("stream_options.include_usage").Bool()
		pinned["stream_options"] = object{"include_usage": true}
	}

	relayed.Messages = f.conversation(request)
	relayed.request.body, err = event.Marshal(pinned)
	return relayed, err
}

// withholdTools leaves in pinned the tools that the program runs itself, as it wrote them.
func withholdTools(f format, request, written gjson.Result, pinned object) error {
	for _, path := range addedTools {
		if slices.ContainsFunc(request.Get(path).Array(), func(tool gjson.Result) bool { return !f.runsLocally(tool) }) {
			return errors.New("a conversation may add only tools that the program runs itself")
		}
	}
	tools := request.Get("tools").Array()
	var local []json.RawMessage
	for i, tool := range written.Array() {
		if f.runsLocally(tools[i]) {
			local = append(local, json.RawMessage(tool.Raw))
		}
	}
	if pinned["tools"] = local; local == nil {
		delete(pinned, "tools")
	}
	if local == nil && len(tools) > 0 {
		delete(pinned, "tool_choice")
	}
	return nil
}

// Send makes the call. A stream is held until it is whole, so that one that breaks is tried again
// like any other outage. With an *Error, the response is the provider's refusal.
func (r *Relayed) Send(ctx context.Context, waiting func(Wait) (over func())) (Reply, Response, error) {
	got, failure := r.relay.client.send(ctx, r.request, waiting)
	switch {
	case failure != nil && ctx.Err() != nil:
		return Reply{}, Response{}, ctx.Err()
	case failure != nil:
		// A status of 400 tells the program that asking again is of no use.
		status := failure.Status
		if status/100 != 4 {
			status = http.StatusBadRequest
		}
		return Reply{}, Response{status, "application/json", failure.body}, failure
	}
	response := Response{http.StatusOK, "application/json", got.body}
	if !json.Valid(got.body) {
		response.ContentType = "text/event-stream"
		if r.hideUsage {
			response.Body = withoutUsageChunk(got.body)
		}
	}
	return got.priced(r.relay.price), response, nil
}

// withoutUsageChunk drops the chunk that has no choices, on which a program that expects none fails.
func withoutUsageChunk(stream []byte) []byte {
	var kept []byte
	for _, chunk := range eventsOf(stream) {
		if chunk.Get("choices.0").Exists() {
			kept = fmt.Appendf(kept, "data: %s\n\n", chunk.Get("@ugly").Raw)
		}
	}
	return append(kept, "data: [DONE]\n\n"...)
}
