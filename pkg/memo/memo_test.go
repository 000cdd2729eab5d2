package memo

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
)

func TestAValueIsComputedOnceAndAFailureIsNotKept(t *testing.T) {
	cache := New[int32](1)
	if _, err := cache.Get("key", func() (int32, error) { return 0, errors.New("not yet") }); err == nil {
		t.Fatal("the failure was lost")
	}
	var computed atomic.Int32
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() {
			if got, err := cache.Get("key", func() (int32, error) { return computed.Add(1), nil }); got != 1 || err != nil {
				t.Errorf("got %d, %v", got, err)
			}
		})
	}
	callers.Wait()
}
