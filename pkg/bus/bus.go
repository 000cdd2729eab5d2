// Package bus is how services talk: events, jobs, blobs and requests over NATS JetStream.
//
// Its calls outlast an outage of NATS: they retry until their context ends.
package bus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/fdegym/fdegym/pkg/memo"
)

const (
	eventStream = "FDEGYM_EVENTS"
	jobStream   = "FDEGYM_JOBS"
	blobBucket  = "FDEGYM_BLOBS"

	// tryTimeout bounds one try of a call that is retried.
	tryTimeout = 5 * time.Second
)

// Options are the same for every service of a deployment. A zero field means its default.
type Options struct {
	// Heartbeat is how often a worker reports that it lives. The default is 2 s.
	Heartbeat time.Duration
	// Lease is the silence after which its work is taken from it. The default is 30 s.
	Lease time.Duration
	// Drain is how long a worker that is told to stop goes on with the jobs that it has.
	Drain time.Duration
	// Linger is how long finished work stays in JetStream after it is in the log. It must outlast
	// any message that is still on its way. The default is 5 minutes.
	Linger time.Duration
	// Replicas and MaxBytes, which bounds the events alone, are for streams that do not exist yet.
	Replicas int
	MaxBytes int64
	Logger   *slog.Logger
}

// Bus is a connection to a deployment. It is safe for concurrent use.
type Bus struct {
	Options
	conn     *nats.Conn
	js       jetstream.JetStream
	events   jetstream.Stream
	blobs    jetstream.ObjectStore
	uploaded *memo.Cache[struct{}]
	counts   counts
}

// Connect joins the deployment at url, and creates its streams if they are missing. If the user
// may not do that, the error wraps nats.ErrPermissionViolation.
func Connect(ctx context.Context, url string, options Options, extra ...nats.Option) (*Bus, error) {
	options.Heartbeat = cmp.Or(options.Heartbeat, 2*time.Second)
	options.Lease = cmp.Or(options.Lease, 30*time.Second)
	options.Linger = cmp.Or(options.Linger, 5*time.Minute)
	options.Logger = cmp.Or(options.Logger, slog.Default())
	// A subject that the user may not use gets no reply, so only the error handler learns of it.
	permitted, refuse := context.WithCancelCause(ctx)
	defer refuse(nil)
	conn, err := nats.Connect(url, append([]nats.Option{
		nats.Name("fdegym"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) && permitted.Err() == nil {
				refuse(err)
				return
			}
			options.Logger.Warn("NATS reported a fault", "error", err)
		}),
	}, extra...)...)
	if err != nil {
		return nil, fmt.Errorf("connect to NATS: %w", err)
	}
	b := &Bus{Options: options, conn: conn, uploaded: memo.New[struct{}](1024)}
	opening, cancel := context.WithTimeout(permitted, b.Lease+tryTimeout)
	defer cancel()
	err = b.Retry(opening, "open the JetStream streams", tryTimeout, func(ctx context.Context) error {
		// A cluster that is electing a leader says so, or says nothing. Any other refusal is final.
		err := b.openStreams(ctx)
		if refusal, ok := errors.AsType[*jetstream.APIError](err); ok && !slices.Contains(passingRefusals, refusal.ErrorCode) {
			return permanent{fmt.Errorf("open the JetStream streams: %w", err)}
		}
		return err
	})
	if refusal := context.Cause(permitted); errors.Is(refusal, nats.ErrPermissionViolation) {
		err = refusal
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return b, nil
}

// The server's codes for: no leader yet, too few peers yet, and a stream that another just made.
var passingRefusals = []jetstream.ErrorCode{10008, 10005, jetstream.JSErrCodeStreamNameInUse}

func (b *Bus) openStreams(ctx context.Context) (err error) {
	if b.js, err = jetstream.New(b.conn); err != nil {
		return err
	}
	b.events, err = b.openStream(ctx, jetstream.StreamConfig{
		Name: eventStream, Subjects: []string{eventPrefix + ".>"}, Discard: jetstream.DiscardNew, MaxBytes: b.MaxBytes,
	})
	if err != nil {
		return err
	}
	_, err = b.openStream(ctx, jetstream.StreamConfig{
		Name: jobStream, Subjects: []string{jobPrefix + ".>"}, Retention: jetstream.WorkQueuePolicy,
	})
	if err != nil {
		return err
	}
	if b.blobs, err = b.js.ObjectStore(ctx, blobBucket); errors.Is(err, jetstream.ErrBucketNotFound) {
		b.blobs, err = b.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: blobBucket, Replicas: b.Replicas})
	}
	return err
}

// openStream leaves a stream that exists as its operator has set it.
func (b *Bus) openStream(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	stream, err := b.js.Stream(ctx, config.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		config.Replicas = b.Replicas
		return b.js.CreateStream(ctx, config)
	}
	return stream, err
}

// Close ends the connection.
func (b *Bus) Close() { b.conn.Close() }
