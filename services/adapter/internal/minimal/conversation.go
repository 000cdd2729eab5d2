package minimal

import (
	"unicode/utf8"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
)

// conversation is what the model is sent.
type conversation struct {
	messages []model.Message
	// unrecorded holds our own messages that no event has yet. Replies and tool results have theirs.
	unrecorded []event.ChatMessage
}

func (c *conversation) say(role, text string) {
	c.add(model.Message{Role: role, Text: text})
	c.unrecorded = append(c.unrecorded, event.ChatMessage{Role: role, Text: text})
}

func (c *conversation) add(message model.Message) { c.messages = append(c.messages, message) }

func (c *conversation) takeUnrecorded() []event.ChatMessage {
	taken := c.unrecorded
	c.unrecorded = nil
	return taken
}

// trim shortens the long tool results before the last few messages, and returns how many.
func (c *conversation) trim(spared int) int {
	const longest, kept = 400, 200
	trimmed := 0
	for i := range len(c.messages) - spared {
		if message := &c.messages[i]; message.Role == model.RoleTool && utf8.RuneCountInString(message.Text) > longest {
			message.Text = string([]rune(message.Text)[:kept]) + "\n[shortened to save room]"
			trimmed++
		}
	}
	return trimmed
}
