package eventlog

import "errors"

// MaxBlobBytes is the size of the largest blob that PutBlob takes.
const MaxBlobBytes = 256 << 20

var (
	// ErrBlobTooLarge is wrapped by PutBlob for content past MaxBlobBytes.
	ErrBlobTooLarge = errors.New("blob is too large for the log")
	// ErrDamaged is wrapped when what is stored cannot be what was written.
	ErrDamaged = errors.New("the log is damaged")
	// ErrNewer is wrapped on opening a log whose schema this version does not know.
	ErrNewer = errors.New("the log was migrated by a newer fdegym")
)
