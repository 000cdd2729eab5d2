//go:build release

package release

import (
	"debug/elf"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestTheArchiveRunsTheDemoForAnOrdinaryUser(t *testing.T) {
	const version = "9.8.7-test"
	u := newUser(t)
	downloads, name := filepath.Join(u.home, "downloads"), "fdegym_"+version+"_linux_"+runtime.GOARCH
	run(t, checkout(t), "make", "dist", "PLATFORMS=linux/"+runtime.GOARCH, "VERSION="+version, "DIST="+downloads)

	contains(t, u.shell("cd downloads && sha256sum --check SHA256SUMS"), name+".tar.gz: OK")
	u.shell("tar -xzf downloads/" + name + ".tar.gz && install -D " + name + "/fdegym .local/bin/fdegym")
	contains(t, u.shell("fdegym version"), "fdegym "+version+" ")
	u.triesTheDemo()

	for _, pattern := range []string{
		"LICENSE", "README.md", "docs/getting-started.md", "schemas/events/event.schema.json", "third_party/go/LICENSE",
		"third_party/github.com/nats-io/nats-server/v2@*/LICENSE", "third_party/github.com/klauspost/compress@*/s2/LICENSE",
		"third_party/dashboard/preact/LICENSE",
	} {
		if found, _ := filepath.Glob(filepath.Join(u.home, name, pattern)); found == nil {
			t.Errorf("the archive has no %s", pattern)
		}
	}
	binary, err := elf.Open(filepath.Join(u.home, name, "fdegym"))
	must(t, err)
	defer binary.Close()
	if libraries, err := binary.ImportedLibraries(); err != nil || len(libraries) > 0 {
		t.Errorf("the binary needs the libraries %q (%v)", libraries, err)
	}
}

func TestACloneInstallsAndRunsTheDemoForAnOrdinaryUser(t *testing.T) {
	// A repository of its own holds the tree under test, whether or not that is committed yet.
	origin, clone := t.TempDir(), t.TempDir()
	run(t, origin, "git", "init", "--quiet", "--bare")
	git := []string{"git", "--git-dir", origin, "--work-tree", ".", "-c", "user.name=test", "-c", "user.email=test@example.com"}
	run(t, checkout(t), slices.Concat(git, []string{"add", "."})...)
	run(t, checkout(t), slices.Concat(git, []string{"commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message", "The tree under test"})...)

	u := newUser(t)
	run(t, clone, "git", "clone", "--quiet", "file://"+origin, ".")
	// The test's own user builds, because it has Go's caches.
	run(t, clone, "make", "install", "PREFIX="+filepath.Join(u.home, ".local"))
	must(t, os.RemoveAll(clone))
	u.triesTheDemo()
}

// user has an empty home outside the checkout, and none of our settings. Under root it is nobody.
type user struct {
	t          *testing.T
	home, path string
	identity   *syscall.Credential
}

func newUser(t *testing.T) user {
	// Another user could not enter t.TempDir.
	home, err := os.MkdirTemp("", "fdegym-home-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(home)) })
	u := user{t: t, home: home, path: os.Getenv("PATH")}
	if os.Geteuid() == 0 {
		const nobody = 65534
		must(t, os.Chown(home, nobody, nobody))
		u.path, u.identity = "/usr/local/bin:/usr/bin:/bin", &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return u
}

func (u user) shell(line string) string {
	u.t.Helper()
	cmd := exec.CommandContext(u.t.Context(), "sh", "-c", line)
	cmd.Dir, cmd.Env = u.home, []string{"HOME=" + u.home, "PATH=" + u.home + "/.local/bin:" + u.path}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: u.identity}
	return output(u.t, cmd)
}

func (u user) triesTheDemo() {
	t := u.t
	if strings.TrimSpace(u.shell("id -u")) == "0" {
		t.Fatal("the user is root")
	}
	contains(t, u.shell("command -v fdegym"), u.home)
	t.Log(u.shell("fdegym doctor"))
	contains(t, u.shell("fdegym demo"), "walkthrough")
	contains(t, u.shell("fdegym verify"), "nothing is missing or altered")

	var board struct {
		Groups []struct {
			Agent           string
			Score           float64
			Planned, Scored int
		}
	}
	must(t, json.Unmarshal([]byte(u.shell("fdegym score --json")), &board))
	scores := map[string]float64{}
	for _, group := range board.Groups {
		if scores[group.Agent] = group.Score; group.Scored == 0 || group.Scored != group.Planned {
			t.Errorf("%s: %d of %d runs are scored", group.Agent, group.Scored, group.Planned)
		}
	}
	if len(scores) != 4 || scores["walkthrough"] < 0.8 || scores["idle"] != 0 || scores["pest"] >= 0 {
		t.Errorf("the demo's scores are %v", scores)
	}
}

func checkout(t *testing.T) string {
	root, err := filepath.Abs("../..")
	must(t, err)
	return root
}

func run(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir = dir
	output(t, cmd)
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, stdout, &stderr)
	}
	return string(stdout)
}

func contains(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("no %q in:\n%s", want, text)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
