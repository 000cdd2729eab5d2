package stored

import (
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

var (
	// Zero frames keep the empty blob from becoming SQL's NULL.
	encoder = sync.OnceValues(func() (*zstd.Encoder, error) { return zstd.NewWriter(nil, zstd.WithZeroFrames(true)) })
	decoder = sync.OnceValues(func() (*zstd.Decoder, error) {
		return zstd.NewReader(nil, zstd.WithDecoderMaxMemory(eventlog.MaxBlobBytes))
	})
)

// Pack returns a blob's hash and its compressed content.
func Pack(content []byte) (hash string, packed []byte, err error) {
	if len(content) > eventlog.MaxBlobBytes {
		return "", nil, fmt.Errorf("%w: %d bytes, and the limit is %d MiB",
			eventlog.ErrBlobTooLarge, len(content), eventlog.MaxBlobBytes>>20)
	}
	compressor, err := encoder()
	if err != nil {
		return "", nil, err
	}
	return event.Hash(content), compressor.EncodeAll(content, nil), nil
}

// Unpack undoes Pack, and checks the content against its hash.
func Unpack(hash string, packed []byte) ([]byte, error) {
	decompressor, err := decoder()
	if err != nil {
		return nil, err
	}
	content, err := decompressor.DecodeAll(packed, nil)
	if err != nil {
		return nil, fmt.Errorf("%w: blob %s: %w", eventlog.ErrDamaged, hash, err)
	}
	if event.Hash(content) != hash {
		return nil, fmt.Errorf("%w: blob %s does not match its hash", eventlog.ErrDamaged, hash)
	}
	return content, nil
}
