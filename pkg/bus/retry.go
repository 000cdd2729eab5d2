package bus

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
)

// permanent is an error that no retry can mend.
type permanent struct{ error }

// Retry calls try, with growing pauses, until it succeeds or ctx ends. Each try gets the timeout.
func (b *Bus) Retry(ctx context.Context, action string, timeout time.Duration, try func(context.Context) error) error {
	const quietFor, warnEvery = 2 * time.Second, 30 * time.Second
	warnAt := time.Now().Add(quietFor)
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		tryCtx, cancel := context.WithTimeout(ctx, timeout)
		err := try(tryCtx)
		cancel()
		if final, ok := errors.AsType[permanent](err); ok {
			return final.error
		}
		if err == nil {
			return nil
		}
		if errors.Is(err, nats.ErrConnectionClosed) || errors.Is(err, nats.ErrMaxPayload) {
			return fmt.Errorf("%s: %w", action, err)
		}
		if b.counts.retries.Add(1); time.Now().After(warnAt) && ctx.Err() == nil {
			b.Logger.Warn("still trying to "+action, "error", err)
			warnAt = time.Now().Add(warnEvery)
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%s: %w (the last try: %v)", action, context.Cause(ctx), err) //nolint:errorlint // only the cause is the error
		case <-time.After(pause):
		}
	}
}
