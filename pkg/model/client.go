package model

import (
	"cmp"
	"context"
	"regexp"
	"sync/atomic"
	"time"
)

// client is one model of one account.
type client struct {
	// name is provider/id.
	name, id string
	formats  []format
	account  *account
	listing  Listing
	backoff  time.Duration

	// offWay indexes the way of asking for no reasoning that last worked.
	offWay atomic.Int32
	// newCapName says that a server of the user's asked for max_completion_tokens.
	newCapName atomic.Bool
}

// draft is a request in the terms that this model's server accepts.
type draft struct {
	Request
	id, vendor string
	// newCapName picks max_completion_tokens over max_tokens, which some servers know alone.
	newCapName bool
}

// reasoningLeast asks for the least reasoning of a model that cannot do without.
const reasoningLeast = "least"

// offWays are tried in turn for ReasoningOff. Models that always reason refuse sampling settings.
var offWays = []struct {
	reasoning string
	sampling  bool
}{{ReasoningOff, true}, {reasoningLeast, false}, {"", true}, {"", false}}

var (
	offRefused  = regexp.MustCompile(`(?i)reasoning|thinking|effort|temperature`)
	capRenamed  = regexp.MustCompile(`(?i)use .?max_completion_tokens`)
	capTooLarge = regexp.MustCompile(`(?i)max_\w*tokens.{0,40}too large|in the (completion|output)\)|requested \d+ output tokens`)
)

// Chat mends what a server may object to without changing the meaning of the request.
func (c *client) Chat(ctx context.Context, request Request) (Reply, error) {
	if c.listing.MaxOutput > 0 {
		request.MaxTokens = min(request.MaxTokens, c.listing.MaxOutput)
	}
	off, way := request.Reasoning == ReasoningOff, c.offWay.Load()
	for {
		d := c.draft(request)
		if off {
			d.Reasoning = offWays[way].reasoning
			if !offWays[way].sampling {
				d.Temperature, d.TopP = nil, nil
			}
		}
		sent, err := c.encode(d)
		if err != nil {
			return Reply{}, &Error{Fault: Rejected, Model: c.name, Message: err.Error()}
		}
		got, failure := c.send(ctx, sent, request.Waiting)
		switch {
		case failure == nil:
			if off {
				c.offWay.Store(way)
			}
			return got.priced(cmp.Or(request.Price, c.listing.Price)), nil
		case ctx.Err() != nil:
			return Reply{}, ctx.Err()
		case failure.Fault != Rejected && failure.Fault != Overflow:
			return Reply{}, failure
		case !d.newCapName && capRenamed.Match(failure.body):
			c.newCapName.Store(true)
		case request.MaxTokens > 0 && capTooLarge.Match(failure.body):
			request.MaxTokens = 0 // the server's own cap is lower than ours
		case off && int(way)+1 < len(offWays) && offRefused.Match(failure.body):
			way++
		default:
			return Reply{}, failure
		}
	}
}

func (c *client) draft(request Request) draft {
	newCapName := c.newCapName.Load() || c.account.vendor == vendorOpenAI && c.account.official()
	return draft{Request: request, id: c.id, vendor: c.account.vendor, newCapName: newCapName}
}

func (c *client) encode(d draft) (outgoing, error) {
	body, err := encode(c.formats[0], d)
	return outgoing{format: c.formats[0], body: body}, err
}
