package model_test

import (
	"fmt"
	"testing"

	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/model/modeltest"
)

func TestMemoryChangesNoRequest(t *testing.T) {
	for _, name := range []string{"openai/m", "openai-responses/m", "anthropic/m", "openrouter/anthropic/m"} {
		server := modeltest.Play(t, modeltest.Step{Reasoning: "Hm.", Calls: []modeltest.Call{{Name: "a", Arguments: "{}"}, {Name: "b", Arguments: "{}"}}})
		client, err := registry(t, server, nil).Client(name)
		if err != nil {
			t.Fatal(err)
		}
		messages, memory := []model.Message{{Role: model.RoleSystem, Text: "Rules."}, {Role: model.RoleUser, Text: "Hi."}}, &model.Memory{}
		for turn := range 6 {
			switch turn {
			case 3:
				messages[3].Text = "shortened"
			case 4:
				messages = messages[:5]
			}
			var reply model.Reply
			for _, memory := range []*model.Memory{nil, memory} {
				if reply, err = client.Chat(t.Context(), model.Request{Messages: messages, Cache: true, Memory: memory}); err != nil {
					t.Fatal(err)
				}
			}
			if sent := server.Requests()[2*turn:]; sent[0].Body != sent[1].Body {
				t.Fatalf("%s, turn %d: without memory\n%s\nwith it\n%s", name, turn, sent[0].Body, sent[1].Body)
			}
			messages = append(messages, reply.Message())
			for _, call := range reply.ToolCalls {
				messages = append(messages, model.Message{Role: model.RoleTool, CallID: call.ID, Text: fmt.Sprint("result ", turn)})
			}
		}
	}
}
