package access

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// An address may fail more often than a name, since a whole team may come through one proxy.
const (
	failuresOfAddress = 30
	failuresOfTarget  = 5
	keysRemembered    = 100_000
)

// throttle bounds the failed sign-ins a minute, from each address and on each name.
type throttle struct {
	mu       sync.Mutex
	limiters *simplelru.LRU[string, *rate.Limiter]
}

func newThrottle() *throttle {
	limiters, _ := simplelru.NewLRU[string, *rate.Limiter](keysRemembered, nil) // it fails only for a size below 1
	return &throttle{limiters: limiters}
}

// take counts an attempt as failed until refund is called, so that many at once gain nothing.
func (t *throttle) take(address, target string) (refund func(), allowed bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	fromAddress := t.limiter("from "+address, failuresOfAddress).ReserveN(now, 1)
	if fromAddress.DelayFrom(now) > 0 {
		fromAddress.CancelAt(now)
		return nil, false
	}
	onTarget := t.limiter("on "+target, failuresOfTarget).ReserveN(now, 1)
	refund = func() {
		fromAddress.CancelAt(now)
		onTarget.CancelAt(now)
	}
	if allowed = onTarget.DelayFrom(now) == 0; !allowed {
		refund()
	}
	return refund, allowed
}

func (t *throttle) limiter(key string, perMinute int) *rate.Limiter {
	limiter, found := t.limiters.Get(key)
	if !found {
		limiter = rate.NewLimiter(rate.Every(time.Minute/time.Duration(perMinute)), perMinute)
		t.limiters.Add(key, limiter)
	}
	return limiter
}
