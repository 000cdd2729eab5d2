package app

import "errors"

// ExitError gives an error an exit status other than 1, or with no Err, ends quietly with one.
type ExitError struct {
	Status int
	Err    error
}

func (e *ExitError) Error() string {
	if e.Err == nil {
		return ""
	}
	return e.Err.Error()
}

func (e *ExitError) Unwrap() error { return e.Err }

// BadInput marks an error as bad usage or bad input, for exit status 2. It passes nil through.
func BadInput(err error) error {
	if err == nil {
		return nil
	}
	return &ExitError{Status: 2, Err: err}
}

// ExitStatus is the status with which an error ends the program.
func ExitStatus(err error) int {
	if exit, ok := errors.AsType[*ExitError](err); ok {
		return exit.Status
	}
	if err != nil {
		return 1
	}
	return 0
}
