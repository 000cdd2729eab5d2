package planner

import (
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// taskRefs names tasks by the blobs that hold them, and packs each scenario and data folder once.
type taskRefs struct {
	plan    *Plan
	catalog *scenario.Catalog
	hashes  map[string]string
}

func newTaskRefs(plan *Plan, catalog *scenario.Catalog) *taskRefs {
	return &taskRefs{plan: plan, catalog: catalog, hashes: map[string]string{}}
}

func (r *taskRefs) of(task *scenario.Task) (ref event.Task, err error) {
	s := task.Scenario
	ref = event.Task{Scenario: s.ID, Variant: task.Variant, Sector: s.Engagement.Sector, KeyFacts: s.KeyFacts, Private: s.Engagement.Private}
	ref.ScenarioHash, err = r.packed(s.ID, func() (filetree.Tree, error) { return s.Files, nil })
	if dir := r.catalog.DataDir(s.ID); dir != "" && err == nil {
		ref.DataHash, err = r.packed(dir, func() (filetree.Tree, error) { return scenario.ReadData(dir) })
	}
	return ref, err
}

func (r *taskRefs) packed(key string, read func() (filetree.Tree, error)) (string, error) {
	if r.hashes[key] == "" {
		files, err := read()
		if err != nil {
			return "", err
		}
		archive, err := files.Pack()
		if err != nil {
			return "", err
		}
		r.hashes[key] = r.plan.addBlob(archive)
	}
	return r.hashes[key], nil
}
