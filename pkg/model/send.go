package model

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
)

const (
	defaultConcurrency = 16
	defaultBackoff     = 2 * time.Second
	mostWaits          = 5
	longestWait        = 15 * time.Minute
	tryTimeout         = 20 * time.Minute
	idleTimeout        = 90 * time.Second
	mostResponseBytes  = 64 << 20
	mostErrorBytes     = 1000
)

// Servers that need no key are given words such as "test" or "ollama", which must not be blanked
// in what a model writes. In an error, only a key that would garble the text is left.
const (
	shortestKeyInReplies = 12
	shortestKeyInErrors  = 4
)

// outgoing is a request on the wire.
type outgoing struct {
	format format
	header http.Header
	body   []byte
}

// incoming is a response that holds a reply.
type incoming struct {
	answer
	body []byte
}

func (in incoming) priced(price *event.Price) Reply {
	reply := in.Reply
	reply.Usage = in.meter.usage(price)
	return reply
}

// send makes the request, and waits out outages.
func (c *client) send(ctx context.Context, request outgoing, waiting func(Wait) func()) (incoming, *Error) {
	if waiting == nil {
		waiting = func(Wait) func() { return func() {} }
	}
	for waits := 0; ; waits++ {
		got, failure := c.try(ctx, request, waiting)
		switch {
		case failure == nil || failure.Fault != Outage || ctx.Err() != nil:
			return got, failure
		case failure.retryAfter > longestWait:
			failure.Message += fmt.Sprintf(" (it asks for a wait of %s)", failure.retryAfter.Round(time.Second))
			return got, failure
		case waits == mostWaits && failure.Status == http.StatusInternalServerError:
			return c.blame(ctx, request, waiting, failure)
		case waits == mostWaits:
			return got, failure
		}
		backoff := min(c.backoff<<waits, longestWait)
		length := cmp.Or(failure.retryAfter, backoff+rand.N(backoff/4+1))
		over := waiting(Wait{Cause: failure, Length: length, Wasted: failure.took})
		select {
		case <-time.After(length):
		case <-ctx.Done():
		}
		over()
	}
}

// blame tells a broken server from one that chokes on this conversation, which would otherwise
// earn an agent a new attempt: that one answers a greeting, and then fails the request again.
func (c *client) blame(ctx context.Context, request outgoing, waiting func(Wait) func(), failure *Error) (incoming, *Error) {
	greeting, err := c.encode(c.draft(Request{Messages: []Message{{Role: RoleUser, Text: "Hello."}}, MaxTokens: 16}))
	if err != nil {
		return incoming{}, failure
	}
	if _, down := c.try(ctx, greeting, waiting); down != nil {
		return incoming{}, failure
	}
	got, again := c.try(ctx, request, waiting)
	if again != nil && again.Fault == Outage && again.Status == failure.Status {
		again.Fault = Rejected
	}
	return got, again
}

// try makes the request once, when the account has room for it.
func (c *client) try(ctx context.Context, request outgoing, waiting func(Wait) func()) (incoming, *Error) {
	select {
	case c.account.slots <- struct{}{}:
	default:
		over := waiting(Wait{})
		select {
		case c.account.slots <- struct{}{}:
			over()
		case <-ctx.Done():
			over()
			return incoming{}, &Error{Fault: Outage, Model: c.name, Message: ctx.Err().Error()}
		}
	}
	defer func() { <-c.account.slots }()

	began := time.Now()
	got, failure := c.exchange(ctx, request)
	if failure == nil {
		got.Seconds = time.Since(began).Seconds()
		return got, nil
	}
	failure.Model, failure.took = c.name, time.Since(began)
	failure.body = []byte(c.account.hideKey(string(failure.body), shortestKeyInErrors))
	message := c.account.hideKey(failure.Message, shortestKeyInErrors)
	failure.Message = strings.ToValidUTF8(message[:min(len(message), mostErrorBytes)], "")
	switch failure.Fault {
	case Locked:
		failure.Message += fmt.Sprintf(" (check %s and its account's quota)", c.account.keyVariable())
	case Missing:
		failure.Message += fmt.Sprintf(" (check the model's name and %s)", c.account.addressVariable())
	}
	return got, failure
}

func (c *client) exchange(ctx context.Context, request outgoing) (incoming, *Error) {
	ctx, cancel := context.WithTimeout(ctx, tryTimeout)
	defer cancel()
	response, err := c.account.post(ctx, request.format.path(), request.header, request.body)
	if err != nil {
		return incoming{}, &Error{Fault: Outage, Message: err.Error()}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil && response.StatusCode == http.StatusOK {
		return incoming{}, &Error{Fault: Outage, Message: "the response broke off: " + err.Error()}
	}

	got := incoming{body: []byte(c.account.hideKey(string(body), shortestKeyInReplies))}
	var failure *Error
	if response.StatusCode == http.StatusOK {
		got.answer, failure = read(request.format, got.body)
	} else {
		failure = failureOf(response.StatusCode, got.body)
	}
	if failure != nil {
		failure.retryAfter = retryAfter(response.Header)
	}
	return got, failure
}

// retryAfter returns the wait that a response asks for, or 0.
func retryAfter(header http.Header) time.Duration {
	const year = 365 * 24 * 3600
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return max(time.Duration(min(seconds, year)*float64(time.Second)), time.Millisecond)
	}
	if date, err := http.ParseTime(value); err == nil {
		return max(time.Until(date), 0)
	}
	return 0
}
