package modeltest

import "maps"

func responsesOutput(r reply) []object {
	output := []object{}
	if r.Reasoning != "" {
		output = append(output, object{
			"type": "reasoning", "id": "rs_" + r.number, "encrypted_content": Signature(r.Reasoning),
			"summary": []object{{"type": "summary_text", "text": r.Reasoning}},
		})
	}
	if r.Text != "" {
		output = append(output, object{
			"type": "message", "id": "msg_" + r.number, "role": "assistant", "status": "completed",
			"content": []object{{"type": "output_text", "text": r.Text, "annotations": []object{}}},
		})
	}
	for i, call := range r.Calls {
		output = append(output, object{
			"type": "function_call", "id": "fc_" + r.callID(i), "status": "completed",
			"call_id": r.callID(i), "name": call.Name, "arguments": call.Arguments,
		})
	}
	return output
}

func responsesWhole(r reply) object {
	whole := object{
		"id": "resp_" + r.number, "object": "response", "created_at": 1, "model": r.request.Get("model").Str,
		"status": "completed", "error": nil, "output": responsesOutput(r),
		"usage": object{
			"input_tokens": r.PromptTokens, "input_tokens_details": object{"cached_tokens": r.CachedTokens},
			"output_tokens": CompletionTokens, "output_tokens_details": object{"reasoning_tokens": 0},
			"total_tokens": r.PromptTokens + CompletionTokens,
		},
	}
	if r.Truncated {
		whole["status"], whole["incomplete_details"] = "incomplete", object{"reason": "max_output_tokens"}
	}
	return whole
}

func responsesStream(r reply) []object {
	var events []object
	add := func(kind string, data object) {
		data["type"], data["sequence_number"] = "response."+kind, len(events)
		events = append(events, data)
	}
	whole := responsesWhole(r)
	begun := maps.Clone(whole)
	begun["status"], begun["output"], begun["usage"] = "in_progress", []object{}, nil
	add("created", object{"response": begun})
	for i, item := range responsesOutput(r) {
		blank, kind, text := maps.Clone(item), "", ""
		switch item["type"] {
		case "message":
			blank["content"], kind, text = []object{}, "output_text.delta", r.Text
		case "function_call":
			blank["arguments"], kind, text = "", "function_call_arguments.delta", item["arguments"].(string)
		}
		add("output_item.added", object{"output_index": i, "item": blank})
		for _, half := range halves(text) {
			add(kind, object{"output_index": i, "content_index": 0, "item_id": item["id"], "delta": half})
		}
		add("output_item.done", object{"output_index": i, "item": item})
	}
	add(whole["status"].(string), object{"response": whole})
	return events
}
