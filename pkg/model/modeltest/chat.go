package modeltest

func chatEnvelope(r reply, kind string, choices []object) object {
	return object{"id": "chatcmpl-" + r.number, "object": kind, "created": 1, "model": r.request.Get("model").Str, "choices": choices}
}

func chatUsage(r reply) object {
	usage := object{
		"prompt_tokens": r.PromptTokens, "completion_tokens": CompletionTokens, "total_tokens": r.PromptTokens + CompletionTokens,
		"prompt_tokens_details": object{"cached_tokens": r.CachedTokens},
	}
	if r.USD != nil {
		usage["cost"] = *r.USD
	}
	return usage
}

func chatFinish(r reply) string {
	switch {
	case r.Truncated:
		return "length"
	case len(r.Calls) > 0:
		return "tool_calls"
	}
	return "stop"
}

func chatWhole(r reply) object {
	message := object{"role": "assistant", "content": nil}
	if r.Text != "" {
		message["content"] = r.Text
	}
	if r.Reasoning != "" {
		message["reasoning_content"] = r.Reasoning
		message["reasoning_details"] = []object{{"type": "reasoning.text", "text": r.Reasoning, "signature": Signature(r.Reasoning)}}
	}
	var calls []object
	for i, call := range r.Calls {
		calls = append(calls, object{"id": r.callID(i), "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments}})
		message["tool_calls"] = calls
	}
	whole := chatEnvelope(r, "chat.completion", []object{{"index": 0, "message": message, "finish_reason": chatFinish(r)}})
	whole["usage"] = chatUsage(r)
	return whole
}

func chatStream(r reply) []object {
	var chunks []object
	add := func(delta object, finish any) {
		chunks = append(chunks, chatEnvelope(r, "chat.completion.chunk", []object{{"index": 0, "delta": delta, "finish_reason": finish}}))
	}
	add(object{"role": "assistant"}, nil)
	for _, half := range halves(r.Reasoning) {
		add(object{"reasoning_content": half}, nil)
	}
	for _, half := range halves(r.Text) {
		add(object{"content": half}, nil)
	}
	for i, call := range r.Calls {
		add(object{"tool_calls": []object{{"index": i, "id": r.callID(i), "type": "function", "function": object{"name": call.Name, "arguments": ""}}}}, nil)
		for _, half := range halves(call.Arguments) {
			add(object{"tool_calls": []object{{"index": i, "function": object{"arguments": half}}}}, nil)
		}
	}
	add(object{}, chatFinish(r))
	if r.request.Get("stream_options.include_usage").Bool() {
		last := chatEnvelope(r, "chat.completion.chunk", []object{})
		last["usage"] = chatUsage(r)
		chunks = append(chunks, last)
	}
	return chunks
}
