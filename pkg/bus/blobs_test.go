package bus_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/bus/embedded"
	"github.com/fdegym/fdegym/pkg/event"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAnUploadThatLeftOnlyItsNameIsMadeAgain(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	dir := filepath.Join(t.TempDir(), "streams")
	defer must(embedded.Create(dir)).Stop()
	b := must(embedded.Attach(ctx, dir, bus.Options{}))
	defer b.Close()
	var at struct{ URL, Token string }
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "address.json"))), &at))
	conn := must(nats.Connect(at.URL, nats.Token(at.Token)))
	defer conn.Close()
	js := must(jetstream.New(conn))
	config := must(js.Stream(ctx, "OBJ_FDEGYM_BLOBS")).CachedInfo().Config
	limitMessages := func(size int32) {
		config.MaxMsgSize = size
		must(js.UpdateStream(ctx, config))
	}

	// The store refuses the content, and takes the small message that names it.
	limitMessages(2000)
	content, stored := bytes.Repeat([]byte("x"), 10_000), make(chan error)
	go func() {
		_, err := b.Blobs("p").Put(ctx, content)
		stored <- err
	}()
	bustest.Await(t, "the upload fails", func() bool { return b.Counts().Retries > 0 })
	limitMessages(-1)
	must(0, <-stored)
	if got, err := b.Blobs("p").Blob(ctx, event.Hash(content)); err != nil || !bytes.Equal(got, content) {
		t.Errorf("got %d bytes: %v", len(got), err)
	}
}
