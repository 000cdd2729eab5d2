package pyhost

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

func summaryOf(t *testing.T, world *World, workspace string) string {
	t.Helper()
	measured, err := world.Grade(t.Context(), Access{Workspace: workspace}, GraderContext{Facts: []string{}})
	if err != nil {
		t.Fatal(err)
	}
	return measured.Summary
}

func TestEachForkStartsClean(t *testing.T) {
	t.Parallel()
	world, workspace := newWorld(t, "", `
import random
found = hasattr(random, "mark"), "MARK" in os.environ, os.path.samefile(".", tempfile.gettempdir())
random.mark = os.environ["MARK"] = "left"
return f"{found} {random.random()}"`)
	first, second := summaryOf(t, world, workspace), summaryOf(t, world, workspace)
	if !strings.HasPrefix(second, "(False, False, True) ") || first == second {
		t.Errorf("got %s, then %s", first, second)
	}
}

func TestAForkerThatDiesFailsItsProcessesAndIsReplaced(t *testing.T) {
	t.Parallel()
	world, workspace := newWorld(t, "", `return "graded"`)
	p, err := world.Start(t.Context(), Access{})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	if err := world.forker.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	<-p.exited
	if got := summaryOf(t, world, workspace); got != "graded" || p.ending != errForkerGone.Error() {
		t.Errorf("got %q after %q", got, p.ending)
	}
}

func TestACaseModuleComesBeforeAPreloadedOne(t *testing.T) {
	t.Parallel()
	world, workspace := newWorld(t, "", `import calendar; return calendar.SHUT`)
	// Bytecode that is kept must not outlive a change to its source either.
	for _, day := range []string{"Monday", "Friday"} {
		if err := os.WriteFile(filepath.Join(world.caseDir(), "calendar.py"), []byte("SHUT = '"+day+"'"), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := summaryOf(t, world, workspace); got != day {
			t.Errorf("got %s, want %s", got, day)
		}
	}
}

func TestDeliveredCodeCannotReachTheCaches(t *testing.T) {
	const body = `
values = os.environ["FDEGYM_TASK_CACHE"]
bytecode = os.path.join(os.path.dirname(values), "bytecode")
kept = os.path.join(bytecode, os.listdir(bytecode)[0])
tries = [(kept, "rb"), (kept, "ab"), (bytecode + "/new", "w"), (values + "/anchors.pickle", "w")]
return [python("-c", "open(%r, %r)" % each).returncode for each in tries]`
	for sandbox, want := range map[string]string{"auto": "[1, 1, 1, 1]", "landlock": "[1, 1, 1, 1]", "none": "[0, 0, 0, 0]"} {
		t.Run(sandbox, func(t *testing.T) {
			t.Parallel()
			if got, err := probe(t.Context(), t, sandbox, body); got != want || err != nil {
				t.Errorf("got %s, %v", got, err)
			}
		})
	}
}

func TestABuildLoadsNothingThatWasRemembered(t *testing.T) {
	t.Parallel()
	host, err := New(t.Context(), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	blobs := scenariotest.Blobs{}
	task := scenariotest.Task(t, "plain/base", scenariotest.Edits{"plain/build_world.py": `import fdekit, os
@fdekit.per_world
def draw(): return os.urandom(16)
def build(ws): (ws / "drawn").write_bytes(draw())`}, blobs.Put)
	world, err := host.World(t.Context(), blobs, event.RunPlanned{Task: task})
	if err != nil {
		t.Fatal(err)
	}
	drawn := map[string]bool{}
	for range 2 {
		built, err := world.Build(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		drawn[string(built["drawn"].Data)] = true
	}
	if len(drawn) != 2 {
		t.Error("the second build took the first one's draw")
	}
}

func TestOnlyRecentWorldsKeepTheirValues(t *testing.T) {
	recent, older, newer := newRecentWorlds(1), t.TempDir(), t.TempDir()
	for _, dir := range []string{older, newer} {
		if err := os.WriteFile(filepath.Join(dir, "anchors.pickle"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		recent.Add(dir, struct{}{})
	}
	for dir, want := range map[string]int{older: 0, newer: 1} {
		if entries, err := os.ReadDir(dir); len(entries) != want || err != nil {
			t.Errorf("%s holds %v, %v", dir, entries, err)
		}
	}
}
