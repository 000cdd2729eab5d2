// Package scenariotest holds two small cases for tests. They use only the official case format:
// no kit, and none of our additions.
//
// plain asks for a parcel fee of 5 up to 2 kg, and of the rate per kilo above. Its KPI is how many
// of the weights 1 to 10 get the right fee: 2 untouched, 8 with the rate alone, 10 with both rules.
// live has a service, a gateway and a judge, and its KPI is what the service counted.
package scenariotest

import (
	"context"
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/scenarios"
)

//go:embed testdata
var files embed.FS

// Edits replace files, by their path among the cases. Empty text removes a file or folder.
type Edits map[string]string

// Copy writes the cases, and their data beside them, under dir. It returns the folder of cases.
func Copy(dir string) (string, error) {
	testdata, err := fs.Sub(files, "testdata")
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "cases"), os.CopyFS(dir, testdata)
}

// Dir returns a new folder of the cases.
func Dir(t testing.TB, edits Edits) string {
	t.Helper()
	dir, err := Copy(t.TempDir())
	must(t, err)
	for name, text := range edits {
		path := filepath.Join(dir, name)
		if must(t, os.RemoveAll(path)); text != "" {
			must(t, os.MkdirAll(filepath.Dir(path), 0o755))
			must(t, os.WriteFile(path, []byte(text), 0o644))
		}
	}
	return dir
}

// Text returns one of the cases' files.
func Text(t testing.TB, name string) string {
	t.Helper()
	text, err := files.ReadFile("testdata/cases/" + name)
	must(t, err)
	return string(text)
}

// Task loads one task, and hands the blobs that it travels in to put.
func Task(t testing.TB, name string, edits Edits, put func(context.Context, []byte) (string, error)) event.Task {
	t.Helper()
	catalog, err := scenario.OpenCatalog(scenarios.Files, []string{Dir(t, edits)})
	must(t, err)
	tasks, err := catalog.Select([]string{name})
	must(t, err)
	s := tasks[0].Scenario
	data, err := scenario.ReadData(catalog.DataDir(s.ID))
	must(t, err)
	ref := event.Task{Scenario: s.ID, Variant: tasks[0].Variant, KeyFacts: s.KeyFacts}
	ref.ScenarioHash, err = s.Files.Store(t.Context(), put)
	must(t, err)
	ref.DataHash, err = data.Store(t.Context(), put)
	must(t, err)
	return ref
}

// Blobs is a store in memory, for tests that need no bus. It is not safe for concurrent writes.
type Blobs map[string][]byte

// Put stores content and returns its hash.
func (b Blobs) Put(_ context.Context, content []byte) (string, error) {
	b[event.Hash(content)] = content
	return event.Hash(content), nil
}

// Blob implements event.BlobReader.
func (b Blobs) Blob(_ context.Context, hash string) ([]byte, error) { return b[hash], nil }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
