package bus

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/fdegym/fdegym/pkg/event"
)

// ErrNoBlob is wrapped when the object store lacks a blob.
var ErrNoBlob = errors.New("blob is not in the object store")

// Blobs are those of one plan, so that they can be dropped with it.
type Blobs struct {
	bus  *Bus
	plan string
}

// Blobs returns a plan's part of the object store.
func (b *Bus) Blobs(plan string) Blobs { return Blobs{b, plan} }

func (b Blobs) name(hash string) string { return b.plan + "/" + hash }

// transferTimeout allows for a slow link.
func transferTimeout(size uint64) time.Duration {
	const slowestBytesPerSecond = 1 << 20
	return tryTimeout + time.Duration(size/slowestBytesPerSecond)*time.Second
}

// Put stores content, and returns its hash.
func (b Blobs) Put(ctx context.Context, content []byte) (string, error) {
	hash, store := event.Hash(content), b.bus.blobs
	_, err := b.bus.uploaded.Get(ctx, b.name(hash), func() (struct{}, error) {
		// A try that failed may have left the name without the content, so it is never taken for done.
		tried := false
		return struct{}{}, b.bus.Retry(ctx, "store a blob", transferTimeout(uint64(len(content))), func(ctx context.Context) error {
			// Writing it again would cut off those who are reading it.
			_, err := store.GetInfo(ctx, b.name(hash))
			if tried || errors.Is(err, jetstream.ErrObjectNotFound) {
				tried = true
				_, err = store.Put(ctx, jetstream.ObjectMeta{Name: b.name(hash)}, bytes.NewReader(content))
			}
			return err
		})
	})
	return hash, err
}

// Blob implements event.BlobReader.
func (b Blobs) Blob(ctx context.Context, hash string) (content []byte, err error) {
	var info *jetstream.ObjectInfo
	// A replica that lags may not have it yet, so it counts as missing only after a while.
	missingAt := time.Now().Add(b.bus.Heartbeat)
	err = b.bus.Retry(ctx, "find a blob", tryTimeout, func(ctx context.Context) (err error) {
		info, err = b.bus.blobs.GetInfo(ctx, b.name(hash))
		if errors.Is(err, jetstream.ErrObjectNotFound) && time.Now().After(missingAt) {
			return permanent{fmt.Errorf("%w: %s", ErrNoBlob, hash)}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	content = make([]byte, info.Size)
	err = b.bus.Retry(ctx, "fetch a blob", transferTimeout(info.Size), func(ctx context.Context) error {
		object, err := b.bus.blobs.Get(ctx, b.name(hash))
		if errors.Is(err, jetstream.ErrObjectNotFound) {
			return permanent{fmt.Errorf("%w: %s", ErrNoBlob, hash)}
		}
		if err != nil {
			return err
		}
		defer object.Close()
		if _, err = io.ReadFull(object, content); err == nil && event.Hash(content) != hash {
			return permanent{fmt.Errorf("blob %s is damaged in the object store", hash)}
		}
		return err
	})
	return content, err
}

// drop deletes all of the plan's blobs.
func (b Blobs) drop(ctx context.Context) error {
	objects, err := b.bus.blobs.List(ctx, jetstream.ListObjectsShowDeleted())
	if err != nil {
		return ignoring(err, jetstream.ErrNoObjectsFound)
	}
	stream, err := b.bus.js.Stream(ctx, "OBJ_"+blobBucket)
	for _, object := range objects {
		// The store's own Delete would leave a marker for each blob, for ever.
		for _, subject := range []string{"C." + object.NUID, "M." + base64.URLEncoding.EncodeToString([]byte(object.Name))} {
			if err == nil && strings.HasPrefix(object.Name, b.name("")) {
				err = stream.Purge(ctx, jetstream.WithPurgeSubject("$O."+blobBucket+"."+subject))
			}
		}
	}
	return err
}
