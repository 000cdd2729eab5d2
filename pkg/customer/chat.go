package customer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
)

// What the format meters a call at, in USD per million tokens, when its real price is unknown.
const unlistedInput, unlistedOutput = 0.5, 1.5

var errNoModel = errors.New("no model is available")

// chatRequest is the body of a call to the gateway, or from case code.
type chatRequest struct {
	Messages    []chatMessage `json:"messages"`
	MaxTokens   float64       `json:"max_tokens"`
	Temperature float64       `json:"temperature"`
	JSONMode    bool          `json:"json_mode"`
}

type chatMessage struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// usage is a call's line in a log.
type usage struct {
	Model            string  `json:"model"`
	PromptTokens     int64   `json:"prompt_tokens"`
	CompletionTokens int64   `json:"completion_tokens"`
	USD              float64 `json:"usd"`
}

func parseChat(body []byte) (chatRequest, error) {
	request := chatRequest{MaxTokens: 400}
	if err := json.Unmarshal(body, &request); err != nil {
		return request, fmt.Errorf(`expected JSON like {"messages": [{"role": "user", "content": "…"}]}: %w`, err)
	}
	roles := []string{model.RoleSystem, model.RoleUser, model.RoleAssistant}
	if len(request.Messages) == 0 || slices.ContainsFunc(request.Messages, func(m chatMessage) bool { return !slices.Contains(roles, m.Role) }) {
		return request, errors.New("messages must be a list of at least one message, each with the role system, user or assistant")
	}
	if request.MaxTokens < 1 || request.Temperature < 0 || request.Temperature > 2 {
		return request, errors.New("max_tokens must be at least 1, and temperature between 0 and 2")
	}
	return request, nil
}

// chat calls the experiment's case model and records the call. waited is told of each delay that
// is the provider's or ours.
func (s *Site) chat(ctx context.Context, purpose string, request chatRequest, waited func()) (string, usage, error) {
	name := s.World.Run.CaseModel
	call := event.ModelCall{Purpose: purpose, Model: name}
	asked := model.Request{
		MaxTokens: int(request.MaxTokens), Temperature: &request.Temperature, JSON: request.JSONMode, Reasoning: model.ReasoningOff,
		Waiting: func(model.Wait) func() { return waited },
	}
	for _, message := range request.Messages {
		asked.Messages = append(asked.Messages, model.Message{Role: message.Role, Text: message.Content})
		call.Input = append(call.Input, event.ChatMessage{Role: message.Role, Text: message.Content})
	}
	began := time.Now()
	reply, err := s.askModel(ctx, name, asked)
	call.Text, call.Usage, call.Seconds = reply.Text, reply.Usage, reply.Seconds
	if err != nil {
		call.Error = err.Error()
	}
	if ctx.Err() == nil {
		err = errors.Join(err, s.Record(ctx, began, call))
	}
	used := usage{name, call.PromptTokens, call.CompletionTokens, call.Price()}
	if call.USD == nil {
		used.USD = (float64(used.PromptTokens)*unlistedInput + float64(used.CompletionTokens)*unlistedOutput) / 1e6
	}
	return reply.Text, used, err
}

// askModel tells Broke of the faults that lie with us or the provider. Those that lie in the
// request are the caller's own, and an agent must not be able to void a run with them.
func (s *Site) askModel(ctx context.Context, name string, request model.Request) (model.Reply, error) {
	if name == "" {
		return model.Reply{}, errNoModel
	}
	client, err := s.Models.Client(name)
	if err != nil {
		s.Broke(err)
		return model.Reply{}, err
	}
	reply, err := client.Chat(ctx, request)
	if model.IsFatal(err) || model.FaultOf(err) == model.Outage {
		s.Broke(err)
	}
	return reply, err
}

// caseChat serves llm.chat.
func (s *Site) caseChat(ctx context.Context, body []byte) any {
	request, err := parseChat(body)
	if err != nil {
		return failure{err.Error()}
	}
	text, used, err := s.chat(ctx, event.PurposeCase, request, func() {})
	if errors.Is(err, errNoModel) {
		return failure{"no model is available; set FDEGYM_MODEL or pass --case-model"}
	}
	if err != nil {
		return failure{err.Error()}
	}
	return map[string]any{"text": text, "usage": used}
}

type failure struct {
	Error string `json:"error"`
}
