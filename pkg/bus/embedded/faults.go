package embedded

import (
	"fmt"
	"sync/atomic"
)

// firstFault is a server log that keeps only the reason why the server could not start.
type firstFault struct{ fault atomic.Pointer[error] }

func (f *firstFault) get() error {
	if fault := f.fault.Load(); fault != nil {
		return *fault
	}
	return nil
}

func (f *firstFault) Fatalf(format string, values ...any) {
	fault := fmt.Errorf(format, values...)
	f.fault.CompareAndSwap(nil, &fault)
}

func (*firstFault) Noticef(string, ...any) {}
func (*firstFault) Warnf(string, ...any)   {}
func (*firstFault) Errorf(string, ...any)  {}
func (*firstFault) Debugf(string, ...any)  {}
func (*firstFault) Tracef(string, ...any)  {}
