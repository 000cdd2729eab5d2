// Package minimal is the reference agent: one model, five tools and a loop.
package minimal

import (
	"context"
	"errors"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
)

// Run lets the model work until it stops or meets a limit.
func Run(ctx context.Context, desk agent.Desk, config event.Agent, models *model.Registry) (agent.Outcome, error) {
	return agent.Outcome{}, errors.ErrUnsupported
}
