package event

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// MaxDataBytes is the most that an event's data may hold. Larger fields become blobs.
const MaxDataBytes = 256 << 10

// Hash is the name of a blob.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// BlobReader fetches a blob by its hash.
type BlobReader interface {
	Blob(ctx context.Context, hash string) ([]byte, error)
}

// Spill moves the largest fields of an oversized event into blobs, which must be stored before
// the event is. The small fields stay, so scoring and SQL never need a blob.
func Spill(e Event) (Event, [][]byte, error) {
	if len(e.Data) <= MaxDataBytes {
		return e, nil, nil
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(e.Data, &fields); err != nil {
		return e, nil, fmt.Errorf("spill event %s: %w", e.ID(), err)
	}
	names := slices.Sorted(maps.Keys(fields))
	slices.SortStableFunc(names, func(a, b string) int { return len(fields[b]) - len(fields[a]) })

	var blobs [][]byte
	e.Spilled, e.Blobs = map[string]string{}, slices.Clone(e.Blobs)
	size := len(e.Data)
	for _, name := range names {
		if size <= MaxDataBytes {
			break
		}
		value := fields[name]
		hash := Hash(value)
		blobs, e.Blobs, e.Spilled[name] = append(blobs, value), append(e.Blobs, hash), hash
		size -= len(value)
		delete(fields, name)
	}
	var err error
	e.Data, err = Marshal(fields)
	return e, blobs, err
}

// Inflate undoes Spill.
func Inflate(ctx context.Context, e Event, blobs BlobReader) (Event, error) {
	if len(e.Spilled) == 0 {
		return e, nil
	}
	var fields map[string]json.RawMessage
	err := json.Unmarshal(e.Data, &fields)
	if err != nil || fields == nil {
		return e, fmt.Errorf("event %s has spilled fields, but its data is no JSON object", e.ID())
	}
	for name, hash := range e.Spilled {
		if fields[name], err = blobs.Blob(ctx, hash); err != nil {
			return e, fmt.Errorf("read field %s of event %s: %w", name, e.ID(), err)
		}
	}
	e.Spilled = nil
	e.Data, err = Marshal(fields)
	return e, err
}
