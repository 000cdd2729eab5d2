package model

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/shared"
	"github.com/tidwall/gjson"
)

// chatFormat is OpenAI's chat completions, which OpenRouter and most local servers speak too.
type chatFormat struct{}

func (chatFormat) path() string { return "chat/completions" }

func (chatFormat) settings(d draft) (string, json.Marshaler) {
	params := openai.ChatCompletionNewParams{Model: d.id, Temperature: optional(d.Temperature), TopP: optional(d.TopP)}
	for _, tool := range d.Tools {
		params.Tools = append(params.Tools, openai.ChatCompletionFunctionTool(shared.FunctionDefinitionParam{
			Name: tool.Name, Description: openai.String(tool.Description), Parameters: tool.Schema,
		}))
	}
	if d.MaxTokens > 0 && d.newCapName {
		params.MaxCompletionTokens = openai.Int(int64(d.MaxTokens))
	} else if d.MaxTokens > 0 {
		params.MaxTokens = openai.Int(int64(d.MaxTokens))
	}
	if d.JSON {
		params.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	}
	switch {
	case d.vendor != vendorOpenRouter:
		params.ReasoningEffort = openAIEffort(d.Reasoning)
	case thinkingTokens(d.Reasoning) > 0:
		params.SetExtraFields(object{"reasoning": object{"max_tokens": thinkingTokens(d.Reasoning)}})
	case d.Reasoning != "":
		params.SetExtraFields(object{"reasoning": object{"effort": openAIEffort(d.Reasoning)}})
	}
	return "messages", params
}

func (chatFormat) entries(d draft, turn []Message, last bool) (entries []any) {
	// Behind OpenRouter, Anthropic's models alone cache nothing unless they are asked to.
	markCache := last && d.Cache && d.vendor == vendorOpenRouter && strings.Contains(d.id, "anthropic/")
	for i, message := range turn {
		entries = append(entries, chatMessage(message, markCache && i == len(turn)-1))
	}
	return entries
}

func chatMessage(message Message, markCache bool) openai.ChatCompletionMessageParamUnion {
	switch {
	case message.native != nil:
		return param.Override[openai.ChatCompletionMessageParamUnion](message.native[0])
	case markCache:
		part := object{"type": "text", "text": message.Text, "cache_control": object{"type": "ephemeral"}}
		marked := object{"role": message.Role, "content": []object{part}}
		if message.Role == RoleTool {
			marked["tool_call_id"] = message.CallID
		}
		return param.Override[openai.ChatCompletionMessageParamUnion](marked)
	case message.Role == RoleSystem:
		return openai.SystemMessage(message.Text)
	case message.Role == RoleAssistant:
		return openai.AssistantMessage(message.Text)
	case message.Role == RoleTool:
		return openai.ToolMessage(message.Text, message.CallID)
	}
	return openai.UserMessage(message.Text)
}

func optional(value *float64) param.Opt[float64] {
	if value == nil {
		return param.Opt[float64]{}
	}
	return openai.Float(*value)
}

func openAIEffort(reasoning string) shared.ReasoningEffort {
	switch reasoning {
	case ReasoningOff:
		return shared.ReasoningEffortNone
	case reasoningLeast:
		return shared.ReasoningEffortMinimal
	}
	return shared.ReasoningEffort(reasoning)
}

// chatReasoning names the fields in which servers put a model's thinking.
var chatReasoning = []string{"reasoning_content", "reasoning", "reasoning_details", "thinking_blocks", "extra_content"}

func (chatFormat) decode(response gjson.Result) (answer, *Error) {
	choice := response.Get("choices.0")
	message, finish := choice.Get("message"), choice.Get("finish_reason").Str
	switch {
	case isFailure(choice):
		return answer{}, failureOf(http.StatusOK, []byte(choice.Raw))
	case !message.IsObject():
		return answer{}, malformed("the response has no message")
	// Gemini's bad tool calls come as errors. They are the model's work, so they count as a turn.
	case finish == "error" && choice.Get("native_finish_reason").Str != "MALFORMED_FUNCTION_CALL":
		return answer{}, malformed("the reply ended in an error")
	}
	reply := Reply{
		Text:      cmp.Or(textOf(message.Get("content")), message.Get("refusal").Str),
		Reasoning: cmp.Or(message.Get("reasoning_content").Str, message.Get("reasoning").Str, textOf(message.Get("reasoning_details"))),
		Truncated: finish == "length",
	}
	native, given := object{"role": RoleAssistant, "content": reply.Text}, objectOf(message.Raw)
	for _, field := range chatReasoning {
		if given[field] != nil {
			native[field] = given[field]
		}
	}
	var calls []object
	for _, raw := range message.Get("tool_calls").Array() {
		function := raw.Get("function")
		call := reply.addCall(raw.Get("id"), function.Get("name"), function.Get("arguments"))
		echo := object{"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments}}
		if signature := objectOf(raw.Get("extra_content").Raw); signature != nil {
			echo["extra_content"] = signature
		}
		calls = append(calls, echo)
	}
	if calls != nil {
		native["tool_calls"] = calls
	}
	reply.native = []object{native}

	usage := response.Get("usage")
	return answer{reply, meter{
		prompt:     count(usage.Get("prompt_tokens")),
		cached:     count(usage.Get("prompt_tokens_details.cached_tokens")),
		written:    count(usage.Get("prompt_tokens_details.cache_write_tokens")),
		completion: count(usage.Get("completion_tokens")),
		reasoning:  count(usage.Get("completion_tokens_details.reasoning_tokens")),
		raw:        usage,
	}}, nil
}

func (chatFormat) assemble(events []gjson.Result) (any, *Error) {
	var whole openai.ChatCompletionAccumulator
	var reasoning strings.Builder
	var usage object
	for _, data := range events {
		var chunk openai.ChatCompletionChunk
		if chunk.UnmarshalJSON([]byte(data.Raw)) == nil {
			chunk.ID = "" // the accumulator drops chunks whose ids differ, as some servers' do
			whole.AddChunk(chunk)
		}
		delta := data.Get("choices.0.delta")
		reasoning.WriteString(cmp.Or(delta.Get("reasoning_content").Str, delta.Get("reasoning").Str))
		if latest := data.Get("usage"); latest.IsObject() {
			usage = objectOf(latest.Raw)
		}
	}
	if len(whole.Choices) == 0 || whole.Choices[0].FinishReason == "" {
		return nil, streamBroke()
	}
	choice := whole.Choices[0]
	message := object{
		"content": choice.Message.Content, "refusal": choice.Message.Refusal,
		"tool_calls": choice.Message.ToolCalls, "reasoning": reasoning.String(),
	}
	return object{"choices": []object{{"message": message, "finish_reason": choice.FinishReason}}, "usage": usage}, nil
}

func (chatFormat) conversation(request gjson.Result) []Message {
	var messages []Message
	for _, message := range request.Get("messages").Array() {
		messages = append(messages, Message{
			Role: message.Get("role").Str, Text: textOf(message.Get("content")), CallID: message.Get("tool_call_id").Str,
		})
	}
	return messages
}

func (chatFormat) runsLocally(tool gjson.Result) bool {
	kind := tool.Get("type").Str
	return kind == "function" || kind == "custom"
}
