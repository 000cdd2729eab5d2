package modeltest

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

var toolName = regexp.MustCompile(`^[\w-]+$`)

// calls follows a conversation's tool calls, each of which needs one result before anyone speaks.
type calls struct {
	open map[string]bool
	errs []error
}

func newCalls(request Request, list string) *calls {
	c := &calls{open: map[string]bool{}}
	c.require(request.Get("model").Str != "" && request.Get(list).Exists(), "model and %s are required", list)
	return c
}

func (c *calls) require(holds bool, format string, args ...any) {
	if !holds {
		c.errs = append(c.errs, fmt.Errorf(format, args...))
	}
}

func (c *calls) call(id, name, arguments string) {
	c.require(id != "" && !c.open[id], "tool call id %q is empty or repeated", id)
	c.require(toolName.MatchString(name), "%q is no tool name", name)
	c.require(gjson.Valid(arguments) && gjson.Parse(arguments).IsObject(), "arguments %q are no JSON object", arguments)
	c.open[id] = true
}

func (c *calls) result(id string) {
	c.require(c.open[id], "result %q answers no tool call", id)
	delete(c.open, id)
}

func (c *calls) settled() error {
	c.require(len(c.open) == 0, "tool calls have no result: %v", c.open)
	return errors.Join(c.errs...)
}

func checkChat(request Request) error {
	c := newCalls(request, "messages")
	for _, message := range request.Get("messages").Array() {
		if message.Get("role").Str == "tool" {
			c.result(message.Get("tool_call_id").Str)
			continue
		}
		if err := c.settled(); err != nil {
			return err
		}
		c.require(message.Get("content").String() != "" || message.Get("tool_calls.0").Exists(), "a message is empty")
		for _, call := range message.Get("tool_calls").Array() {
			c.call(call.Get("id").Str, call.Get("function.name").Str, call.Get("function.arguments").Str)
		}
	}
	return c.settled()
}

func checkResponses(request Request) error {
	c := newCalls(request, "input")
	for _, item := range request.Get("input").Array() {
		switch item.Get("type").Str {
		case "function_call":
			c.call(item.Get("call_id").Str, item.Get("name").Str, item.Get("arguments").Str)
		case "function_call_output":
			c.result(item.Get("call_id").Str)
		case "reasoning":
			c.require(item.Get("encrypted_content").Str == Signature(item.Get("summary.0.text").Str), "reasoning was changed")
		}
	}
	return c.settled()
}

func checkMessages(request Request) error {
	c := newCalls(request, "messages")
	c.require(request.Get("max_tokens").Int() > 0, "max_tokens is required")
	c.require(request.Header.Get("Anthropic-Version") != "", "the header anthropic-version is required")
	for _, message := range request.Get("messages").Array() {
		c.require(len(message.Get("content").Array()) > 0, "a message is empty")
		for _, block := range message.Get("content").Array() {
			switch block.Get("type").Str {
			case "text":
				c.require(strings.TrimSpace(block.Get("text").Str) != "", "a text block is empty")
			case "thinking":
				c.require(block.Get("signature").Str == Signature(block.Get("thinking").Str), "thinking was changed")
			case "tool_use":
				c.call(block.Get("id").Str, block.Get("name").Str, block.Get("input").Raw)
			case "tool_result":
				c.result(block.Get("tool_use_id").Str)
			}
		}
		if message.Get("role").Str == "user" {
			if err := c.settled(); err != nil {
				return err
			}
		}
	}
	return c.settled()
}
