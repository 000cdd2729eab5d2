// Package minimal is the reference agent: one model, five tools and a loop.
package minimal

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/model/ledger"
	"github.com/fdegym/fdegym/pkg/toolbox"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
)

const (
	defaultMaxTokens = 32_000
	mostNudges       = 2
	// Trimming starts at this share of the model's context, or of mostContext if that is less.
	trimShare      = 0.8
	mostContext    = 180_000
	sparedMessages = 12
)

// loop is one attempt's state.
type loop struct {
	desk    agent.Desk
	client  model.Client
	ledger  *ledger.Ledger
	request model.Request
	trimAt  int64

	conversation
	summary             string
	nudges              int
	replied, ranCommand bool
}

// Run lets the model work until it stops or meets a limit. The outcome holds the turns and the
// spend even when there is an error.
func Run(ctx context.Context, desk agent.Desk, config event.Agent, models *model.Registry) (agent.Outcome, error) {
	client, err := models.Client(config.Model)
	if err != nil {
		return agent.Outcome{}, &agent.Fault{Remedy: event.RemedyHalt, Err: err}
	}
	l := &loop{
		desk: desk, client: client, ledger: ledger.New(desk, config),
		trimAt: int64(trimShare * float64(min(cmp.Or(models.Listing(config.Model).Context, mostContext), mostContext))),
	}
	l.request = model.Request{
		MaxTokens: cmp.Or(config.Sampling.MaxTokens, defaultMaxTokens), Temperature: config.Sampling.Temperature, TopP: config.Sampling.TopP,
		Reasoning: config.Reasoning, Cache: true, Memory: &model.Memory{}, Price: config.Price, Waiting: l.ledger.Waiting(ctx),
	}
	for _, definition := range toolbox.Definitions() {
		l.request.Tools = append(l.request.Tools, model.Tool(definition))
	}
	l.say(model.RoleSystem, Instructions(config))
	l.say(model.RoleUser, opening)

	var outcome agent.Outcome
	for outcome.Ending == "" && err == nil {
		if outcome.Ending = l.ledger.Limit(); outcome.Ending == "" {
			outcome.Ending, err = l.turn(ctx)
		}
	}
	outcome.Summary = l.summary
	outcome.Turns, outcome.USD = l.ledger.Totals()
	return outcome, err
}

// turn makes one model call and acts on it. It returns an ending, or "" to go on.
func (l *loop) turn(ctx context.Context) (string, error) {
	began := time.Now()
	l.request.Messages = l.messages
	reply, failure := l.client.Chat(ctx, l.request)
	if failure != nil && ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err := l.ledger.Call(ctx, began, l.takeUnrecorded(), reply, failure); err != nil {
		return "", err
	}
	// A garbled reply is treated as the empty one that it left.
	if failure != nil && model.FaultOf(failure) != model.Garbled {
		return l.handleFailure(ctx, failure)
	}
	l.replied = true
	l.add(reply.Message())

	if reply.Truncated || len(reply.ToolCalls) == 0 {
		nudge := l.nudgeFor(reply)
		if nudge == "" || l.nudges == mostNudges {
			l.summary = reply.Text
			return event.EndFinished, nil
		}
		l.nudges++
		l.say(model.RoleUser, nudge)
	} else if err := l.useTools(ctx, reply.ToolCalls); err != nil {
		return "", err
	}
	if reply.Usage.PromptTokens > l.trimAt {
		return "", l.reportTrim(ctx, l.trim(sparedMessages))
	}
	return "", nil
}

func (l *loop) nudgeFor(reply model.Reply) string {
	switch {
	case reply.Truncated:
		return nudgeTruncated
	case reply.Empty():
		return nudgeEmpty
	case !l.ranCommand:
		return nudgeIdle
	}
	return ""
}

func (l *loop) useTools(ctx context.Context, requests []event.ToolRequest) error {
	for _, request := range requests {
		if l.ledger.OutOfTime() {
			return nil
		}
		call, err := l.desk.Use(toolbox.WithTimeLeft(ctx, l.ledger.TimeLeft()), request)
		if err != nil {
			return err
		}
		l.ranCommand = l.ranCommand || request.Name == toolbox.RunCommand
		l.add(model.Message{Role: model.RoleTool, CallID: request.ID, Text: cmp.Or(call.Output, "[no output]")})
	}
	return nil
}

// handleFailure places the blame for a failed call. Once the model has spoken, a conversation that
// the provider will not take is the model's own doing, and the work is graded as it stands.
func (l *loop) handleFailure(ctx context.Context, failure error) (string, error) {
	fault := model.FaultOf(failure)
	switch {
	case model.IsFatal(failure):
		return "", &agent.Fault{Remedy: event.RemedyHalt, Err: failure}
	case fault == model.Outage:
		return "", failure
	case !l.replied:
		return "", &agent.Fault{Remedy: event.RemedyGiveUp, Err: failure}
	case fault == model.Overflow:
		trimmed := l.trim(sparedMessages)
		if trimmed == 0 {
			trimmed = l.trim(0)
		}
		if trimmed > 0 {
			return "", l.reportTrim(ctx, trimmed)
		}
	}
	return event.EndFinished, l.ledger.Notice(ctx, "rejected", "the provider will not continue this conversation, so the work is graded as it stands")
}

func (l *loop) reportTrim(ctx context.Context, trimmed int) error {
	if trimmed == 0 {
		return nil
	}
	return l.ledger.Notice(ctx, "trimmed", fmt.Sprintf("tool results shortened to fit the model's context: %d", trimmed))
}
