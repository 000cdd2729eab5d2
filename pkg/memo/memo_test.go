package memo

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestAValueIsComputedOnceAndAFailureIsNotKept(t *testing.T) {
	cache := New[int32](1)
	if _, err := cache.Get(t.Context(), "key", func() (int32, error) { return 0, errors.New("not yet") }); err == nil {
		t.Fatal("the failure was lost")
	}
	var computed atomic.Int32
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() {
			if got, err := cache.Get(t.Context(), "key", func() (int32, error) { return computed.Add(1), nil }); got != 1 || err != nil {
				t.Errorf("got %d, %v", got, err)
			}
		})
	}
	callers.Wait()
}

func TestACallerThatIsStoppedFailsNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache, fenced := New[int](1), errors.New("fenced")
		ctx, stop := context.WithCancelCause(t.Context())
		var callers sync.WaitGroup
		callers.Go(func() {
			if _, err := cache.Get(ctx, "key", func() (int, error) { <-ctx.Done(); return 0, context.Cause(ctx) }); !errors.Is(err, fenced) {
				t.Errorf("the stopped caller got %v", err)
			}
		})
		synctest.Wait()
		callers.Go(func() {
			if got, err := cache.Get(t.Context(), "key", func() (int, error) { return 7, nil }); got != 7 || err != nil {
				t.Errorf("the caller that waited got %d, %v", got, err)
			}
		})
		synctest.Wait()
		stop(fenced)
		callers.Wait()
	})
}
