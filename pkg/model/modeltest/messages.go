package modeltest

import "encoding/json"

func messagesEnvelope(r reply, content []object, stop any, outputTokens int) object {
	return object{
		"id": "msg_" + r.number, "type": "message", "role": "assistant", "model": r.request.Get("model").Str,
		"content": content, "stop_reason": stop, "stop_sequence": nil,
		"usage": object{
			"input_tokens": r.PromptTokens - r.CachedTokens, "cache_read_input_tokens": r.CachedTokens,
			"cache_creation_input_tokens": 0, "output_tokens": outputTokens,
		},
	}
}

func messagesStop(r reply) string {
	return map[string]string{"length": "max_tokens", "tool_calls": "tool_use", "stop": "end_turn"}[chatFinish(r)]
}

func messagesWhole(r reply) object {
	content := []object{}
	if r.Reasoning != "" {
		content = append(content, object{"type": "thinking", "thinking": r.Reasoning, "signature": Signature(r.Reasoning)})
	}
	if r.Text != "" {
		content = append(content, object{"type": "text", "text": r.Text})
	}
	for i, call := range r.Calls {
		input := json.RawMessage(call.Arguments)
		if !json.Valid(input) {
			input = json.RawMessage("{}")
		}
		content = append(content, object{"type": "tool_use", "id": r.callID(i), "name": call.Name, "input": input})
	}
	return messagesEnvelope(r, content, messagesStop(r), CompletionTokens)
}

func messagesStream(r reply) []object {
	events := []object{{"type": "message_start", "message": messagesEnvelope(r, []object{}, nil, 1)}, {"type": "ping"}}
	index := 0
	block := func(start object, kind, field, text string, more ...object) {
		events = append(events, object{"type": "content_block_start", "index": index, "content_block": start})
		var deltas []object
		for _, half := range halves(text) {
			deltas = append(deltas, object{"type": kind, field: half})
		}
		for _, delta := range append(deltas, more...) {
			events = append(events, object{"type": "content_block_delta", "index": index, "delta": delta})
		}
		events = append(events, object{"type": "content_block_stop", "index": index})
		index++
	}
	if r.Reasoning != "" {
		block(object{"type": "thinking", "thinking": "", "signature": ""}, "thinking_delta", "thinking", r.Reasoning,
			object{"type": "signature_delta", "signature": Signature(r.Reasoning)})
	}
	if r.Text != "" {
		block(object{"type": "text", "text": ""}, "text_delta", "text", r.Text)
	}
	for i, call := range r.Calls {
		block(object{"type": "tool_use", "id": r.callID(i), "name": call.Name, "input": object{}}, "input_json_delta", "partial_json", call.Arguments)
	}
	return append(events,
		object{"type": "message_delta", "delta": object{"stop_reason": messagesStop(r), "stop_sequence": nil}, "usage": object{"output_tokens": CompletionTokens}},
		object{"type": "message_stop"},
	)
}
