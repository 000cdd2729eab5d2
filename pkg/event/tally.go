package event

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
)

// Tally counts and digests one producer's events, in the order of n.
type Tally struct {
	Count  int    `json:"count"`
	Digest string `json:"digest"`
}

// With returns the tally after one more event. It takes the event as stored, not inflated.
func (t Tally) With(e Event) Tally {
	digest := sha256.New()
	_, _ = fmt.Fprintf(digest, "%s\n%s\n%s\n%d\n", t.Digest, e.ID(), e.Kind, e.At.UnixMicro())
	for _, field := range slices.Sorted(maps.Keys(e.Spilled)) {
		_, _ = fmt.Fprintf(digest, "%s=%s\n", field, e.Spilled[field])
	}
	digest.Write(e.Data)
	return Tally{Count: t.Count + 1, Digest: hex.EncodeToString(digest.Sum(nil))}
}
