// Package archive writes and reads the JSON Lines form of a log, which docs/log.md describes.
package archive

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"github.com/fdegym/fdegym/pkg/event"
)

const (
	formatName = "fdegym"
	// formatVersion rises when an older reader would misread an archive.
	formatVersion = 1

	blobPartBytes = 3 << 20
	runsPerLine   = 1000
	maxLineBytes  = 16 << 20
)

// header is the first line.
type header struct {
	Archive string `json:"archive"`
	Version int    `json:"version"`
	Product string `json:"product"`
}

// contents follows the header, so that a reader of a cut archive can name what it lacks.
type contents struct {
	Contents []string `json:"contents"`
}

// blobLine is a part of a blob. It comes before the first event that needs the blob.
type blobLine struct {
	Blob   string `json:"blob"`
	Base64 []byte `json:"base64,omitempty"`
	// More says that the next line continues the blob.
	More bool `json:"more,omitempty"`
	// Absent says that the blob was left out, or that the log had lost it.
	Absent bool `json:"absent,omitempty"`
	// Private says why it was left out: it is a data folder that a private scenario has too.
	Private bool `json:"private,omitempty"`
}

// eventLine is an event as the bus carries it.
type eventLine struct {
	event.Event
	// Exact stands in for data that a line of JSON could not carry byte for byte.
	Exact []byte `json:"data_base64,omitempty"`
}

func lineOf(e event.Event) eventLine {
	var compact bytes.Buffer
	if utf8.Valid(e.Data) && json.Compact(&compact, e.Data) == nil && compact.Len() == len(e.Data) {
		return eventLine{Event: e}
	}
	exact := e.Data
	e.Data = nil
	return eventLine{e, exact}
}

// end closes the events of one run, or one event about a plan.
type end struct {
	End string `json:"end"`
	// SHA256 covers their lines, without the line ends.
	SHA256 string `json:"sha256,omitempty"`
	// Damaged says what was wrong with them in the log. It takes the place of the digest, which
	// would vouch for them.
	Damaged string `json:"damaged,omitempty"`
}

// footer is the last line.
type footer struct {
	Complete bool `json:"complete"`
}

// WithoutSharedData says what it means that an archive leaves out one of trace.Export's SharedData.
func WithoutSharedData(hash string) string {
	return "A data folder was left out because a private scenario shares it (blob " + hash + "). " +
		"The public runs that use it can be scored from the archive, but not regraded, and verify will report a missing blob. " +
		"export --include-private includes it."
}
