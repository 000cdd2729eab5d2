package contact

import (
	"context"
	"strconv"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
)

// Client makes one attempt's contacts, one at a time. It is not safe for concurrent use.
type Client struct {
	bus  *bus.Bus
	job  bus.Job
	keys int
	seen int
}

// NewClient returns the client for a job's attempt.
func NewClient(b *bus.Bus, job bus.Job) *Client { return &Client{bus: b, job: job} }

// Send fills in whose request it is, and sends it until a replica replies.
func (c *Client) Send(ctx context.Context, request Request) (Reply, error) {
	if request.Op != PriceTrial {
		c.keys++
	}
	request.Key, request.Seen = strconv.Itoa(c.keys), c.seen
	request.Source, request.Task = c.job.Source.As(event.Stakeholder), c.job.Run.Task
	request.RouterModel = c.job.Run.RouterModel

	timeout := c.bus.Heartbeat
	if request.Op == Ask && request.RouterModel != "" {
		timeout = time.Minute
	}
	reply, err := bus.Call[Reply](ctx, c.bus, event.Stakeholder, timeout, request)
	c.seen = max(c.seen, reply.Seen)
	return reply, err
}
