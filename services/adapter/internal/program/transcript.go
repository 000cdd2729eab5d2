package program

import (
	"context"
	"crypto/sha256"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
)

// mostRecordedBytes bounds what one request adds to the trace.
const mostRecordedBytes = 1 << 20

// transcript picks what is new out of requests that each repeat a whole conversation. It goes by
// content, not by position, since programs rewrite their history and hold several conversations.
type transcript struct {
	desk agent.Desk
	// known counts the copies of each message that the trace has.
	known map[digest]int
	// open holds the model's tool calls that have no result yet.
	open map[string]event.ToolRequest
	// lastWords is the text of the last reply.
	lastWords string
}

type digest [sha256.Size]byte

func digestOf(message model.Message) digest {
	return sha256.Sum256([]byte(message.Role + "\x00" + message.CallID + "\x00" + message.Text))
}

func newTranscript(desk agent.Desk) *transcript {
	return &transcript{desk: desk, known: map[digest]int{}, open: map[string]event.ToolRequest{}}
}

// said notes a reply, which the next request will repeat.
func (t *transcript) said(reply model.Reply) {
	t.known[digestOf(model.Message{Role: model.RoleAssistant, Text: reply.Text})]++
	t.lastWords = reply.Text
	for _, call := range reply.ToolCalls {
		t.open[call.ID] = call
	}
}

// heard returns a request's new messages. Those that answer a tool call it records as that call.
func (t *transcript) heard(ctx context.Context, messages []model.Message) ([]event.ChatMessage, error) {
	// overhead stands for the JSON around a message, so that many small ones count too.
	const overhead = 32
	var fresh []event.ChatMessage
	copies, room := map[digest]int{}, mostRecordedBytes
	for _, message := range messages {
		call, answers := t.open[message.CallID]
		key := digestOf(message)
		if copies[key]++; !answers && (copies[key] <= t.known[key] || message.Text == "") {
			continue
		}
		t.known[key] = max(t.known[key], copies[key])
		if room -= len(message.Role) + overhead; room < 0 {
			return append(fresh, event.ChatMessage{Role: model.RoleSystem, Text: "[more messages than the trace keeps of one request]"}), nil
		}
		text := message.Text
		if len(text) > room {
			text = strings.ToValidUTF8(text[:room], "") + "\n[longer than the trace keeps]"
		}
		room -= len(text)
		if !answers {
			fresh = append(fresh, event.ChatMessage{Role: message.Role, Text: text})
			continue
		}
		delete(t.open, call.ID)
		if err := t.desk.Record(ctx, time.Now(), event.ToolCall{ToolRequest: call, Output: text}); err != nil {
			return nil, err
		}
	}
	return fresh, nil
}
