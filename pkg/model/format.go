package model

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/pkg/event"
)

// format is one wire format. Requests are the SDKs' types. Responses are read by path, since
// compatible servers add fields to them and bend others.
type format interface {
	// path follows the API's version in the address.
	path() string
	// settings is a request without its conversation, which belongs in the named field.
	settings(draft) (field string, rest json.Marshaler)
	// entries is what one of turnsOf adds to that field.
	entries(d draft, turn []Message, last bool) []any
	decode(response gjson.Result) (answer, *Error)
	// assemble makes a stream's events into the response that they spell out.
	assemble(events []gjson.Result) (any, *Error)
	// conversation reads the messages of an agent program's request.
	conversation(request gjson.Result) []Message
	// runsLocally reports whether a tool is run by the caller, and not by the provider.
	runsLocally(tool gjson.Result) bool
}

// answer is a reply that has yet to be priced.
type answer struct {
	Reply
	meter meter
}

type object = map[string]any

// read decodes the body of a response with status 200, streamed or not.
func read(f format, body []byte) (answer, *Error) {
	if !json.Valid(body) {
		events := eventsOf(body)
		if len(events) == 0 {
			return answer{}, malformed("the response is neither JSON nor a stream of events: " + string(body))
		}
		if i := slices.IndexFunc(events, isFailure); i >= 0 {
			return answer{}, failureOf(http.StatusOK, []byte(events[i].Raw))
		}
		whole, failure := f.assemble(events)
		if failure != nil {
			return answer{}, failure
		}
		var err error
		if body, err = json.Marshal(whole); err != nil {
			return answer{}, malformed(err.Error())
		}
	}
	response := gjson.ParseBytes(body)
	if isFailure(response) {
		return answer{}, failureOf(http.StatusOK, body)
	}
	return f.decode(response)
}

func isFailure(value gjson.Result) bool {
	detail := value.Get("error")
	return detail.IsObject() || detail.Str != "" || value.Get("type").Str == "error"
}

// streamBroke is a stream that ends before its reply does.
func streamBroke() *Error { return malformed("the stream ended before the reply did") }

// eventsOf returns the JSON events of a stream.
func eventsOf(stream []byte) []gjson.Result {
	// The blank line ends a last event that has none.
	text := io.MultiReader(bytes.NewReader(stream), strings.NewReader("\n\n"))
	var events []gjson.Result
	for decoder := ssestream.NewDecoder(&http.Response{Body: io.NopCloser(text)}); decoder.Next(); {
		if data := parse(decoder.Event().Data); data.IsObject() {
			events = append(events, data)
		}
	}
	return events
}

// parse returns nothing for text that is not JSON, or is nested too deep for encoding/json.
func parse(text []byte) gjson.Result {
	if !json.Valid(text) {
		return gjson.Result{}
	}
	return gjson.ParseBytes(text)
}

// objectOf decodes a JSON object, or returns nil. Numbers keep their digits; lone surrogates, which
// providers send but do not take back, become U+FFFD.
func objectOf(text string) object {
	var decoded object
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if !json.Valid([]byte(text)) || decoder.Decode(&decoded) != nil {
		return nil
	}
	return decoded
}

// textOf returns content that is a string, or the text of a list of parts.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var texts []string
	for _, part := range content.Array() {
		if text := part.Get("text").Str + part.Get("refusal").Str; text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

// addCall adds a tool call as the model wrote it. It returns the call as a provider will accept it
// in later requests: with a plain name, and arguments that are a JSON object.
func (r *Reply) addCall(id, name, arguments gjson.Result) event.ToolRequest {
	call := event.ToolRequest{ID: id.Str, Name: name.Str, Arguments: arguments.Raw}
	if arguments.Type == gjson.String {
		call.Arguments = arguments.Str
	}
	if call.ID == "" || slices.ContainsFunc(r.ToolCalls, func(other event.ToolRequest) bool { return other.ID == call.ID }) {
		call.ID = "call_" + rand.Text()
	}
	r.ToolCalls = append(r.ToolCalls, call)

	if !plainName.MatchString(call.Name) {
		call.Name = "unknown_tool"
	}
	fields := objectOf(call.Arguments)
	mended, err := json.Marshal(fields)
	if err != nil || fields == nil {
		call.Arguments = "{}"
	} else if bytes.ContainsRune(mended, utf8.RuneError) {
		call.Arguments = string(mended)
	}
	return call
}

var plainName = regexp.MustCompile(`^[\w-]{1,64}$`)
