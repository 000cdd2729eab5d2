package scenarios_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/scenarios"
)

// kitTests lies directly in this folder, since every folder in it, testdata too, would be embedded.
const kitTests = "kit_test.py"

func TestKit(t *testing.T) {
	python, err := sandbox.FindPython(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	// The test cache watches only the files that Go itself has looked at.
	if _, err := os.Stat(kitTests); err != nil {
		t.Fatal(err)
	}
	here, err := filepath.Abs(".")
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), python.Executable, "-B", kitTests)
	cmd.Env = []string{"PYTHONPATH=" + here, "PYTHONDONTWRITEBYTECODE=1", "TMPDIR=" + t.TempDir()}
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestOnlyScenariosAndTheKitAreEmbedded(t *testing.T) {
	entries, err := scenarios.Files.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if _, err := fs.Stat(scenarios.Files, entry.Name()+"/engagement.json"); err != nil && entry.Name() != scenario.KitPackage {
			t.Errorf("%s is embedded, and is no scenario", entry.Name())
		}
	}
}
