package model

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"
	"github.com/tidwall/gjson"
)

// responsesFormat is OpenAI's Responses API. It is used without state: the provider stores
// nothing, and reasoning comes and goes encrypted.
type responsesFormat struct{}

func (responsesFormat) path() string { return "responses" }

func (responsesFormat) settings(d draft) (string, json.Marshaler) {
	const leastOutputTokens = 16
	params := responses.ResponseNewParams{
		Model: d.id, Store: openai.Bool(false), Temperature: optional(d.Temperature), TopP: optional(d.TopP),
		Reasoning: shared.ReasoningParam{Effort: openAIEffort(d.Reasoning)},
	}
	if len(d.Tools) > 0 {
		params.Include = []responses.ResponseIncludable{responses.ResponseIncludableReasoningEncryptedContent}
	}
	for _, tool := range d.Tools {
		params.Tools = append(params.Tools, responses.ToolUnionParam{OfFunction: &responses.FunctionToolParam{
			Name: tool.Name, Description: openai.String(tool.Description), Parameters: tool.Schema, Strict: openai.Bool(false),
		}})
	}
	if d.MaxTokens > 0 {
		params.MaxOutputTokens = openai.Int(max(int64(d.MaxTokens), leastOutputTokens))
	}
	if d.JSON {
		params.Text.Format.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	}
	return "input", params
}

func (responsesFormat) entries(_ draft, turn []Message, _ bool) (entries []any) {
	for _, message := range turn {
		switch {
		case message.native != nil:
			for _, item := range message.native {
				entries = append(entries, item)
			}
		case message.Role == RoleTool:
			output := responses.ResponseInputItemParamOfFunctionCallOutput(message.Text)
			output.OfFunctionCallOutput.CallID = openai.String(message.CallID)
			entries = append(entries, output)
		default:
			entries = append(entries, responses.ResponseInputItemParamOfMessage(message.Text, responses.EasyInputMessageRole(message.Role)))
		}
	}
	return entries
}

func (responsesFormat) decode(response gjson.Result) (answer, *Error) {
	output, status := response.Get("output"), response.Get("status").Str
	if !output.IsArray() || status == "failed" || status == "cancelled" {
		return answer{}, malformed("the response has no output")
	}
	reply := Reply{Truncated: status == "incomplete"}
	var texts, thoughts []string
	for _, item := range output.Array() {
		native := objectOf(item.Raw)
		switch item.Get("type").Str {
		case "message":
			texts = append(texts, textOf(item.Get("content")))
		case "reasoning":
			thoughts = append(thoughts, cmp.Or(textOf(item.Get("content")), textOf(item.Get("summary"))))
		case "function_call":
			call := reply.addCall(item.Get("call_id"), item.Get("name"), item.Get("arguments"))
			native["call_id"], native["name"], native["arguments"] = call.ID, call.Name, call.Arguments
		case "custom_tool_call":
			reply.addCall(item.Get("call_id"), item.Get("name"), item.Get("input"))
		}
		if native != nil {
			reply.native = append(reply.native, native)
		}
	}
	reply.Text, reply.Reasoning = strings.Join(texts, "\n"), strings.TrimSpace(strings.Join(thoughts, "\n"))

	usage := response.Get("usage")
	return answer{reply, meter{
		prompt:     count(usage.Get("input_tokens")),
		cached:     count(usage.Get("input_tokens_details.cached_tokens")),
		written:    count(usage.Get("input_tokens_details.cache_write_tokens")),
		completion: count(usage.Get("output_tokens")),
		reasoning:  count(usage.Get("output_tokens_details.reasoning_tokens")),
		raw:        usage,
	}}, nil
}

func (responsesFormat) assemble(events []gjson.Result) (any, *Error) {
	items := []object{}
	for _, data := range events {
		switch data.Get("type").Str {
		case "response.output_item.done":
			items = append(items, objectOf(data.Get("item").Raw))
		case "response.completed", "response.incomplete", "response.failed":
			response := objectOf(data.Get("response").Raw)
			if response != nil && !data.Get("response.output.0").Exists() {
				response["output"] = items
			}
			return response, nil
		}
	}
	return nil, streamBroke()
}

func (responsesFormat) conversation(request gjson.Result) []Message {
	messages := []Message{{Role: RoleSystem, Text: request.Get("instructions").Str}}
	input := request.Get("input")
	if !input.IsArray() {
		return append(messages, Message{Role: RoleUser, Text: input.Str})
	}
	for _, item := range input.Array() {
		if strings.HasSuffix(item.Get("type").Str, "_call_output") {
			messages = append(messages, Message{Role: RoleTool, Text: textOf(item.Get("output")), CallID: item.Get("call_id").Str})
		} else if role := item.Get("role").Str; role != "" {
			messages = append(messages, Message{Role: role, Text: textOf(item.Get("content"))})
		}
	}
	return messages
}

func (f responsesFormat) runsLocally(tool gjson.Result) bool {
	switch tool.Get("type").Str {
	case "function", "custom", "local_shell", "apply_patch":
		return true
	case "shell":
		return tool.Get("environment.type").Str == "local"
	case "tool_search":
		return tool.Get("execution").Str == "client"
	case "namespace":
		return !slices.ContainsFunc(tool.Get("tools").Array(), func(inner gjson.Result) bool { return !f.runsLocally(inner) })
	}
	return false
}
