package model

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"
	"github.com/tidwall/gjson"
)

// messagesFormat is Anthropic's Messages API.
type messagesFormat struct{}

func (messagesFormat) path() string { return "messages" }

func (messagesFormat) settings(d draft) (string, json.Marshaler) {
	// The API has no default cap, and every model can give this many.
	const defaultMaxTokens = 4096
	params := anthropic.MessageNewParams{Model: d.id, MaxTokens: cmp.Or(int64(d.MaxTokens), defaultMaxTokens)}
	for _, message := range d.Messages {
		if message.Role == RoleSystem {
			params.System = append(params.System, anthropic.TextBlockParam{Text: message.Text})
		}
	}
	if d.JSON {
		params.System = append(params.System, anthropic.TextBlockParam{Text: "Reply with one JSON object and nothing else: no code fence, no comment."})
	}
	for _, tool := range d.Tools {
		params.Tools = append(params.Tools, anthropic.ToolUnionParam{OfTool: &anthropic.ToolParam{
			Name: tool.Name, Description: anthropic.String(tool.Description),
			InputSchema: param.Override[anthropic.ToolInputSchemaParam](tool.Schema),
		}})
	}
	switch tokens := thinkingTokens(d.Reasoning); {
	case d.Reasoning == ReasoningOff, d.Reasoning == reasoningLeast:
		params.Thinking.OfDisabled = &anthropic.ThinkingConfigDisabledParam{}
	case tokens > 0:
		params.Thinking = anthropic.ThinkingConfigParamOfEnabled(tokens)
	case d.Reasoning != "":
		params.Thinking.OfAdaptive = &anthropic.ThinkingConfigAdaptiveParam{}
		params.OutputConfig.Effort = anthropic.OutputConfigEffort(d.Reasoning)
	}

	// Anthropic may drop a long request that is not streamed. Only its older models take sampling
	// settings, so the SDK has no fields for them.
	extra := object{"stream": true}
	if d.Temperature != nil {
		extra["temperature"] = *d.Temperature
	}
	if d.TopP != nil {
		extra["top_p"] = *d.TopP
	}
	params.SetExtraFields(extra)
	return "messages", params
}

func (messagesFormat) entries(d draft, turn []Message, last bool) []any {
	// The results of one turn's tool calls must share a message.
	var blocks []anthropic.ContentBlockParamUnion
	for _, message := range turn {
		switch message.Role {
		case RoleAssistant:
			return []any{anthropic.NewAssistantMessage(assistantBlocks(message)...)}
		case RoleTool:
			blocks = append(blocks, anthropic.NewToolResultBlock(message.CallID, message.Text, false))
		case RoleUser:
			blocks = append(blocks, anthropic.NewTextBlock(message.Text))
		}
	}
	if blocks == nil {
		return nil
	}
	if last && d.Cache {
		*blocks[len(blocks)-1].GetCacheControl() = anthropic.NewCacheControlEphemeralParam()
	}
	return []any{anthropic.NewUserMessage(blocks...)}
}

func assistantBlocks(message Message) []anthropic.ContentBlockParamUnion {
	if message.native == nil {
		return []anthropic.ContentBlockParamUnion{anthropic.NewTextBlock(message.Text)}
	}
	var blocks []anthropic.ContentBlockParamUnion
	for _, block := range message.native {
		blocks = append(blocks, param.Override[anthropic.ContentBlockParamUnion](block))
	}
	return blocks
}

func (messagesFormat) decode(response gjson.Result) (answer, *Error) {
	content, stop := response.Get("content"), response.Get("stop_reason").Str
	if !content.IsArray() {
		return answer{}, malformed("the response has no content")
	}
	reply := Reply{Text: textOf(content), Truncated: stop == "max_tokens" || stop == "model_context_window_exceeded"}
	for _, block := range content.Array() {
		native := objectOf(block.Raw)
		switch block.Get("type").Str {
		case "text":
			if strings.TrimSpace(block.Get("text").Str) == "" {
				continue // the API sends such blocks, but refuses them
			}
		case "thinking":
			reply.Reasoning += block.Get("thinking").Str
		case "tool_use":
			call := reply.addCall(block.Get("id"), block.Get("name"), block.Get("input"))
			native["id"], native["name"], native["input"] = call.ID, call.Name, objectOf(call.Arguments)
		}
		if native != nil {
			reply.native = append(reply.native, native)
		}
	}

	usage := response.Get("usage")
	cached, written := count(usage.Get("cache_read_input_tokens")), count(usage.Get("cache_creation_input_tokens"))
	return answer{reply, meter{
		prompt:     count(usage.Get("input_tokens")) + cached + written,
		cached:     cached,
		written:    written,
		keptLong:   count(usage.Get("cache_creation.ephemeral_1h_input_tokens")),
		completion: count(usage.Get("output_tokens")),
		reasoning:  count(usage.Get("output_tokens_details.thinking_tokens")),
		raw:        usage,
	}}, nil
}

func (messagesFormat) assemble(events []gjson.Result) (any, *Error) {
	var whole anthropic.Message
	// The SDK drops tool input that is not JSON, but the trace must show what the model wrote.
	inputs := map[int64][]byte{}
	for _, data := range events {
		var next anthropic.MessageStreamEventUnion
		if err := next.UnmarshalJSON([]byte(data.Raw)); err != nil {
			return nil, malformed(err.Error())
		}
		if next.Delta.PartialJSON != "" {
			inputs[next.Index] = append(inputs[next.Index], next.Delta.PartialJSON...)
		} else if err := whole.Accumulate(next); err != nil {
			return nil, malformed(err.Error())
		}
	}
	if whole.StopReason == "" {
		return nil, streamBroke()
	}
	content := make([]object, len(whole.Content))
	for i, block := range whole.Content {
		content[i] = objectOf(block.RawJSON())
		if input := inputs[int64(i)]; input != nil && content[i] != nil {
			content[i]["input"] = string(input)
		}
	}
	usage := objectOf(gjson.Get(whole.RawJSON(), "usage").Raw)
	return object{"content": content, "stop_reason": whole.StopReason, "usage": usage}, nil
}

func (messagesFormat) conversation(request gjson.Result) []Message {
	messages := []Message{{Role: RoleSystem, Text: textOf(request.Get("system"))}}
	for _, message := range request.Get("messages").Array() {
		content := message.Get("content")
		for _, result := range content.Get(`#(type=="tool_result")#`).Array() {
			messages = append(messages, Message{Role: RoleTool, Text: textOf(result.Get("content")), CallID: result.Get("tool_use_id").Str})
		}
		messages = append(messages, Message{Role: message.Get("role").Str, Text: textOf(content)})
	}
	return messages
}

var localAnthropicTool = regexp.MustCompile(`^(|custom|(bash|text_editor|computer|memory)_\d+)$`)

func (messagesFormat) runsLocally(tool gjson.Result) bool {
	return localAnthropicTool.MatchString(tool.Get("type").Str)
}
