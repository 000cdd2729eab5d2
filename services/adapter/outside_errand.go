package adapter

import (
	"errors"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/services/adapter/internal/bench"
)

// runErrand sets the step's result. Its error is the host's fault.
func (o *outside) runErrand(s *step, errand steps.Errand) error {
	answer, err := o.bench.Do(o.working, errand)
	if _, refused := errors.AsType[bench.Refusal](err); refused {
		s.result = &steps.Result{Output: err.Error(), Failed: true}
		return nil
	}
	var encoded []byte
	if err == nil {
		encoded, err = event.Marshal(answer)
	}
	result := &steps.Result{Output: string(encoded)}
	if len(encoded) > steps.MostBytes {
		result.Output = ""
		result.Blob, err = o.blobs.Put(o.working, encoded)
	}
	if err == nil {
		s.result = result
	}
	if o.working.Err() != nil {
		return nil //nolint:nilerr // the end of the work cut it short
	}
	return err
}
