// Package model calls language models by provider/name. It retries, queues, prices each call
// and keeps keys out of all that it returns.
package model

import (
	"context"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
)

// Client is one model. It is safe for concurrent use.
type Client interface {
	// Chat asks for the next message. It waits and tries again after a passing fault, so its
	// error is final: ctx's, or an *Error.
	Chat(ctx context.Context, request Request) (Reply, error)
}

// Who speaks in a message.
const (
	RoleSystem    = "system"
	RoleUser      = "user"
	RoleAssistant = "assistant"
	RoleTool      = "tool"
)

// Message is one entry of a conversation. One with tool calls comes from Reply.Message.
type Message struct {
	Role, Text string
	// CallID names the call that a tool message answers.
	CallID string

	// native is a reply in the provider's own form, with the reasoning that must go back unchanged.
	native []object
}

// Tool is a function that the model may call.
type Tool struct {
	Name, Description string
	// Schema is the JSON Schema of the arguments, an object.
	Schema map[string]any
}

// ReasoningOff asks for no reasoning, or as little as the model allows.
const ReasoningOff = "off"

// Request is a conversation so far. Settings at zero are left to the provider.
type Request struct {
	Messages []Message
	Tools    []Tool
	// MaxTokens caps the reply. It is lowered to what the model can give.
	MaxTokens         int
	Temperature, TopP *float64
	// JSON asks for a reply that is one JSON object.
	JSON bool
	// Reasoning is ReasoningOff, which every model accepts, an effort from minimal to max, or a
	// number of thinking tokens.
	Reasoning string
	// Cache says that the conversation will go on, so that the provider should keep its start.
	Cache bool
	// Memory, if it is set, is the same in each request of a conversation.
	Memory *Memory
	// Price replaces the price file's.
	Price *event.Price
	// Waiting, if set, is called as a wait begins, and what it returns as that wait ends.
	Waiting func(Wait) (over func())
}

// Wait is time lost to the provider rather than spent by the model.
type Wait struct {
	// Cause is the fault that is being waited out. It is nil for a wait in the provider's queue.
	Cause error
	// Length is how long the wait will be, and Wasted how long the try that failed took. Both are
	// zero for a wait in the queue.
	Length, Wasted time.Duration
}

// Reply is a model's message.
type Reply struct {
	Text string
	// Reasoning is as much of the model's thinking as the provider shows.
	Reasoning string
	ToolCalls []event.ToolRequest
	// Truncated says that the reply was cut at the token cap. Its tool calls must not be run.
	Truncated bool
	Usage     event.Usage
	// Seconds is how long the try that succeeded took.
	Seconds float64

	native []object
}

// Empty reports whether the model neither said nor called anything.
func (r Reply) Empty() bool { return len(r.ToolCalls) == 0 && strings.TrimSpace(r.Text) == "" }

// Message is the reply as it goes back on the next turn, valid whatever the model wrote. Unless the
// reply is truncated, a tool message for each of its calls must follow.
func (r Reply) Message() Message {
	message := Message{Role: RoleAssistant, Text: r.Text}
	switch {
	case !r.Truncated && !r.Empty():
		message.native = r.native
	case strings.TrimSpace(r.Text) == "":
		message.Text = "(no reply)" // providers refuse a message without content
	}
	return message
}
