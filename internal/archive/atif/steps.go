package atif

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
)

type builder struct {
	steps []step
	// awaited holds the calls that a model asked for and that have no result yet, by the model's id.
	awaited map[string][]place
}

type place struct {
	step int
	call string
}

// stepsOf takes the adapter's events and then the stakeholder service's, each in order.
func stepsOf(events []event.Event) []step {
	var prompted, usedTools bool
	payloads := map[string]event.Payload{}
	for _, e := range events {
		payload, _ := e.Decode() // verify names what cannot be read
		call, _ := payload.(*event.ModelCall)
		prompted = prompted || call != nil && call.Purpose == event.PurposeAgent && call.Input != nil
		usedTools = usedTools || e.Kind == event.KindToolCall
		payloads[e.ID()] = payload
	}
	// An agent with tools makes its contacts through them, and their output has the replies.
	if !usedTools {
		slices.SortStableFunc(events, event.Chronological)
	}
	b := builder{awaited: map[string][]place{}}
	for _, e := range events {
		switch p := payloads[e.ID()].(type) {
		case *event.Briefed:
			if !prompted {
				b.add(step{Timestamp: e.At, Source: "user", Message: p.Brief})
			}
		case *event.ModelCall:
			if p.Purpose == event.PurposeAgent {
				b.modelCall(e.At, p)
			}
		case *event.ToolCall:
			b.toolCall(e.At, *p)
		case *event.Delivered:
			if p.Summary != "" && (b.steps == nil || b.steps[len(b.steps)-1].Message != p.Summary) {
				b.add(step{Timestamp: e.At, Source: "agent", Message: p.Summary, ModelCalls: new(0)})
			}
		default:
			if call, ok := contactCall(p); ok && !usedTools {
				b.toolCall(e.At, call)
			}
		}
	}
	return b.steps
}

// contactCall gives a contact as the use of a tool.
func contactCall(payload event.Payload) (event.ToolCall, bool) {
	var call event.ToolCall
	arguments := extra{}
	switch p := payload.(type) {
	case *event.Message:
		call.Name, call.Output, arguments = "ask", p.Reply, extra{"to": p.To, "question": p.Text}
	case *event.Wait:
		call.Name, arguments = "wait", extra{"hours": p.Hours}
	case *event.Trial:
		call.Name, call.Output = "pilot", p.Feedback
	case *event.InboxRead:
		call.Name = "inbox"
		for _, item := range p.Items {
			call.Output += item.From + ": " + item.Text + "\n"
		}
	default:
		return call, false
	}
	encoded, err := event.Marshal(arguments)
	call.Arguments = string(encoded)
	return call, err == nil
}

func (b *builder) add(s step) {
	s.ID = len(b.steps) + 1
	b.steps = append(b.steps, s)
}

func (b *builder) modelCall(at time.Time, call *event.ModelCall) {
	for _, message := range call.Input {
		input := step{Timestamp: at, Source: "user", Message: message.Text}
		switch message.Role {
		case "system", "developer":
			input.Source = "system"
		case "assistant":
			input.Source, input.ModelCalls = "agent", new(0)
		}
		b.add(input)
	}
	s := step{
		Timestamp: at, Source: "agent", Message: call.Text, Model: call.Model, Reasoning: call.Reasoning, ModelCalls: new(1),
		Metrics: &metrics{call.PromptTokens, call.CompletionTokens, call.CachedTokens, call.USD},
	}
	if call.Error != "" || call.Truncated {
		s.Extra = extra{"error": call.Error, "truncated": call.Truncated}
	}
	b.add(s)
	for _, request := range call.ToolCalls {
		// Some models use one id again and again, and a call that was cut off never gets a result.
		b.awaited[request.ID] = slices.DeleteFunc(b.awaited[request.ID], func(p place) bool { return p.step < len(b.steps)-1 })
		b.awaited[request.ID] = append(b.awaited[request.ID], b.request(request))
	}
}

// request adds a call to the last step.
func (b *builder) request(request event.ToolRequest) place {
	s := &b.steps[len(b.steps)-1]
	call := toolCall{ID: request.ID, Name: request.Name, Arguments: json.RawMessage("{}")}
	if call.ID == "" || slices.ContainsFunc(s.ToolCalls, func(c toolCall) bool { return c.ID == call.ID }) {
		call.ID = fmt.Sprintf("call-%d-%d", s.ID, len(s.ToolCalls)+1)
	}
	// Decoding mends what strict readers refuse, such as half a surrogate pair.
	var arguments map[string]any
	decoder := json.NewDecoder(strings.NewReader(request.Arguments))
	if decoder.UseNumber(); json.Valid([]byte(request.Arguments)) && decoder.Decode(&arguments) == nil && arguments != nil {
		call.Arguments, _ = event.Marshal(arguments) // it came from JSON
	} else if request.Arguments != "" {
		call.Extra = extra{"unparsed_arguments": request.Arguments}
	}
	s.ToolCalls = append(s.ToolCalls, call)
	return place{len(b.steps) - 1, call.ID}
}

func (b *builder) toolCall(at time.Time, call event.ToolCall) {
	var asked place
	if waiting := b.awaited[call.ID]; len(waiting) > 0 {
		asked, b.awaited[call.ID] = waiting[0], waiting[1:]
	} else {
		b.add(step{Timestamp: at, Source: "agent", ModelCalls: new(0)})
		asked = b.request(call.ToolRequest)
	}
	answer := result{CallID: asked.call, Content: call.Output}
	if call.Failed {
		answer.Extra = extra{"failed": true}
	}
	s := &b.steps[asked.step]
	s.Observation = cmp.Or(s.Observation, &observation{})
	s.Observation.Results = append(s.Observation.Results, answer)
}
