package bus

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/fdegym/fdegym/pkg/event"
)

// Call sends a request to one of the replicas that answer under a name, again and again until one
// replies. The request must be idempotent, and the timeout is how long one reply may take.
func Call[Reply any](ctx context.Context, b *Bus, name string, timeout time.Duration, request any) (reply Reply, err error) {
	body, err := event.Marshal(request)
	if err != nil {
		return reply, err
	}
	var message *nats.Msg
	err = b.Retry(ctx, "reach "+name, timeout, func(ctx context.Context) (err error) {
		message, err = b.conn.RequestWithContext(ctx, callPrefix+"."+name, body)
		return err
	})
	if err != nil {
		return reply, err
	}
	if err := json.Unmarshal(message.Data, &reply); err != nil {
		return reply, fmt.Errorf("read the reply of %s: %w", name, err)
	}
	return reply, nil
}

// Answer handles calls, each in its own goroutine, until ctx ends. A handler's error sends no
// reply, so that the caller tries again.
func Answer[Request, Reply any](ctx context.Context, b *Bus, name string, handle func(context.Context, Request) (Reply, error)) error {
	subscription, err := b.conn.QueueSubscribeSync(callPrefix+"."+name, name)
	if err != nil {
		return err
	}
	var handling sync.WaitGroup
	defer handling.Wait()
	defer func() { _ = subscription.Unsubscribe() }()
	for {
		message, err := subscription.NextMsgWithContext(ctx)
		if err != nil {
			return unlessStopped(ctx, err)
		}
		handling.Go(func() {
			if err := unlessStopped(ctx, answer(ctx, message, handle)); err != nil {
				b.Logger.Warn("left a call unanswered", "service", name, "error", err)
			}
		})
	}
}

func answer[Request, Reply any](ctx context.Context, message *nats.Msg, handle func(context.Context, Request) (Reply, error)) error {
	var request Request
	if err := json.Unmarshal(message.Data, &request); err != nil {
		return err
	}
	reply, err := handle(ctx, request)
	if err != nil {
		return err
	}
	body, err := event.Marshal(reply)
	if err != nil {
		return err
	}
	return message.Respond(body)
}
