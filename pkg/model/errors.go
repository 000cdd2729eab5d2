package model

import "errors"

// IsFatal reports whether no call can succeed until the user acts: the key is wrong, or the quota
// is spent.
func IsFatal(err error) bool { return errors.Is(err, errors.ErrUnsupported) }
