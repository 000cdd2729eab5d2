package planner

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLocateProgram(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(root)
	for path, content := range map[string]string{
		"agent.sh": "", "npm/node_modules/a/bin/a.js": "", "venv/bin/mini": "", "venv/pyvenv.cfg": "home = " + root + "/python/bin\n",
	} {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o755))
	}
	if err = errors.Join(err, os.Symlink("venv/bin/mini", "link"), os.WriteFile("notes", nil, 0o644)); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ command, mount, want string }{
		{"python3 /etc/passwd", "", "python3 /etc/passwd |"},
		{"bin/ask kim hello", "npm", "bin/ask kim hello | R/npm"},
		{"/bin/sh -c true", "", "/bin/sh -c true |"},
		{"./agent.sh --fast", "", "R/agent.sh --fast | R/agent.sh"},
		{"R/agent.sh", ".", "R/agent.sh | R"},
		{"A=1 B=~/b R/npm/node_modules/a/bin/a.js", "", "A=1 B=~/b R/npm/node_modules/a/bin/a.js | R/npm/node_modules"},
		{"R/venv/bin/mini", "", "R/venv/bin/mini | R/venv R/python/bin R/python/lib"},
		{"R/link", "", "R/link | R/venv R/python/bin R/python/lib R/link"},
		{"./notes", "", "R/notes is not an executable file"},
		{"true", "gone", "mount: stat gone: no such file or directory"},
	} {
		command, mounts, err := locateProgram(strings.ReplaceAll(test.command, "R/", root+"/"), "", strings.Fields(test.mount))
		got := strings.Join(append([]string{command, "|"}, mounts...), " ")
		if err != nil {
			got = err.Error()
		}
		if got = strings.ReplaceAll(got, root, "R"); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.command, got, test.want)
		}
	}
}
