package scenario

import (
	"context"
	"fmt"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/memo"
)

// Fetcher gives a service the tasks that its jobs name, and keeps the latest in memory.
type Fetcher struct {
	scenarios *memo.Cache[*Scenario]
	tasks     *memo.Cache[*Task]
}

// NewFetcher returns an empty Fetcher.
func NewFetcher() *Fetcher {
	return &Fetcher{scenarios: memo.New[*Scenario](32), tasks: memo.New[*Task](128)}
}

// Task loads a task from its scenario's blob.
func (f *Fetcher) Task(ctx context.Context, blobs event.BlobReader, ref event.Task) (*Task, error) {
	return f.tasks.Get(ctx, ref.ScenarioHash+"/"+ref.Variant, func() (*Task, error) {
		s, err := f.scenarios.Get(ctx, ref.ScenarioHash, func() (*Scenario, error) {
			blob, err := blobs.Blob(ctx, ref.ScenarioHash)
			if err != nil {
				return nil, fmt.Errorf("fetch scenario %s: %w", ref.Scenario, err)
			}
			return Unpack(blob)
		})
		if err != nil {
			return nil, err
		}
		return s.Task(ref.Variant)
	})
}
