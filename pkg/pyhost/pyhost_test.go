package pyhost

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

const graderFrame = `import os, subprocess, sys, tempfile
def python(*args, **options):
    return subprocess.run([sys.executable, "-S", *args], capture_output=True, text=True, **options)
def grade(ws):
    return {"kpi": 0, "summary": str(probe(ws))}
def probe(ws):
`

// probe runs Python as the body of a grader, and returns its value as text.
func probe(ctx context.Context, t *testing.T, sandbox, body string) (string, error) {
	t.Helper()
	world, workspace := newWorld(t, sandbox, body)
	measured, err := world.Grade(ctx, Access{Workspace: workspace}, GraderContext{Facts: []string{}})
	return measured.Summary, err
}

func newWorld(t *testing.T, sandbox, body string) (world *World, workspace string) {
	t.Helper()
	ctx := t.Context()
	host, err := New(ctx, "", nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(host.Close)
	blobs := scenariotest.Blobs{}
	task := scenariotest.Task(t, "plain/base", scenariotest.Edits{
		"plain/grader.py": graderFrame + "    " + strings.ReplaceAll(strings.TrimSpace(body), "\n", "\n    "),
		"plain/runner.py": "import sys; print('runner got', sys.argv[1:])",
	}, blobs.Put)
	world, err = host.World(ctx, blobs, event.RunPlanned{Task: task, WorldSeed: 7, Conditions: event.Conditions{Sandbox: sandbox}})
	if err != nil {
		t.Fatal(err)
	}
	workspace, _, err = host.TempDir()
	if err != nil {
		t.Fatal(err)
	}
	return world, workspace
}

func TestWhatCaseCodeStarts(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"gets its arguments, input and exit status through": {`
done = python("-c", "import sys; print(sys.argv[1:], input(), file=sys.stderr); sys.exit(3)", "a b", "", input="hi")
return done.stderr.strip(), done.returncode, os.environ["FDEGYM_WORLD_SEED"]`, `("['a b', ''] hi", 3, '7')`},

		"gets no secret, and cannot read the case": {`
code = "import os; print([n for n in os.environ if n[:4] in ('FDEG', 'MINE')]); open(%r)" % __file__
done = python("-c", code, env={**os.environ, "MINE": "1", "MINE_TOKEN": "2", "MINE_API_KEY": "3"})
return done.stdout.strip(), done.returncode`, `("['MINE']", 1)`},

		"is confined when it is found on PATH": {`
return subprocess.run(["python3", "-c", "open(%r)" % __file__], capture_output=True).returncode`, "1"},

		"may be started once for each record": {`
return [python("-c", f"print({n} * 2)").stdout.strip() for n in range(4)]`, "['0', '2', '4', '6']"},

		"may be a runner script of the case's": {`
return python("-BW", "ignore", "-Xutf8", os.path.join(os.path.dirname(__file__), "runner.py"), "x").stdout.strip()`, "runner got ['x']"},

		"may be that script, named from the case's folder": {`
return python("runner.py", "x", cwd=os.path.dirname(__file__)).stdout.strip()`, "runner got ['x']"},

		"shares temporary files, but leaves no trap among them": {`
folder = tempfile.mkdtemp()
python("-c", "import os; open('out', 'w'); os.mkfifo('fifo'); os.symlink(%r, 'link')" % __file__, cwd=folder)
return os.listdir(folder)`, "['out']"},

		"reaches a port that the grader opens later": {`
import socket
python("-c", "")
server = socket.create_server(("127.0.0.1", 0))
python("-c", "import socket; s = socket.create_connection(%r); s.send(b'hello')" % (server.getsockname(),), check=True)
return server.accept()[0].recv(5)`, "b'hello'"},

		"ends when the grader kills it": {`
child = subprocess.Popen([sys.executable, "-uc", "import time; print('alive'); time.sleep(600)"], stdout=subprocess.PIPE)
first = child.stdout.readline()
child.kill()
return first, child.stdout.read()`, `(b'alive\n', b'')`},
	} {
		for _, sandbox := range []string{"auto", "landlock"} {
			t.Run(sandbox+"/"+name, func(t *testing.T) {
				t.Parallel()
				if got, err := probe(t.Context(), t, sandbox, c.body); got != c.want || err != nil {
					t.Errorf("got %s, %v", got, err)
				}
			})
		}
	}
}

func TestAFailureToStartDeliveredCodeIsNeverItsResult(t *testing.T) {
	for sandbox, body := range map[string]string{
		"no-such-sandbox": `return python("-c", "").returncode`,
		"auto":            `os.remove(os.environ["FDEGYM_HOST_SOCKET"]); return python("-c", "").returncode`,
	} {
		if _, err := probe(t.Context(), t, sandbox, body); err == nil || !strings.Contains(err.Error(), "delivered code could not be started") {
			t.Errorf("%s: got %v", sandbox, err)
		}
	}
}

func TestDeliveredCodeThatHangsIsEndedInTimeToBeGraded(t *testing.T) {
	world, workspace := newWorld(t, "", `return python("-c", "import time; time.sleep(600)").returncode`)
	var measured Measurement
	err := world.once(t.Context(), Access{Workspace: workspace}, func(p *Process) error {
		p.delivered.deadline.Store(new(time.Now()))
		args := map[string]any{"workspace": workspace, "ctx": GraderContext{Facts: []string{}}, "gateway": false}
		return p.exchange(t.Context(), "grader.py", time.Hour, "grade", args, &measured)
	})
	if measured.Summary != "137" || err != nil {
		t.Errorf("got %q, %v", measured.Summary, err)
	}
}

func TestFaultsOfCaseCode(t *testing.T) {
	_, err := probe(t.Context(), t, "", `raise KeyError("rate")`)
	if _, isCase := errors.AsType[*CaseError](err); !isCase || !strings.Contains(err.Error(), "call last):\n  File \"plain/grader.py\", line 5") {
		t.Errorf("got %v", err)
	}
	if _, err := probe(t.Context(), t, "", `print("last words", flush=True); os._exit(9)`); err == nil || !strings.Contains(err.Error(), "(exit status 9): last words") {
		t.Errorf("got %v", err)
	}
}

func TestAbandonedScratchSpaceIsSweptAndLivingIsNot(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	var made [3]*scratch
	for i := range made {
		var err error
		if made[i], err = newScratch(); err != nil {
			t.Fatal(err)
		}
		defer made[i].remove()
		if i == 1 {
			_ = made[i].lock.Close() // as when its owner is killed
		}
	}
	_, living := os.Stat(made[0].dir)
	if _, abandoned := os.Stat(made[1].dir); living != nil || abandoned == nil {
		t.Errorf("living: %v; abandoned: %v", living, abandoned)
	}
}
