package toolbox_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/toolbox"
)

// shell gives a set result, and keeps the last command.
type shell struct {
	result sandbox.Result
	err    error
	got    sandbox.Command
}

func (s *shell) Exec(_ context.Context, command sandbox.Command) (sandbox.Result, error) {
	s.got = command
	return s.result, s.err
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func call(t *testing.T, box *toolbox.Box, tool, arguments string) event.ToolCall {
	t.Helper()
	result, err := box.Call(t.Context(), event.ToolRequest{Name: tool, Arguments: arguments})
	must(t, err)
	return result
}

func TestFileTools(t *testing.T) {
	workspace := t.TempDir()
	box := toolbox.New(workspace, nil)
	for _, step := range []struct{ tool, arguments, want string }{
		{"write_file", `{"path":"a/b.txt","content":"one\ntwo\ntwo"}`, "wrote 11 bytes to a/b.txt"},
		{"read_file", `{"path":"a/b.txt","offset":null}`, "1\tone\n2\ttwo\n3\ttwo\n"},
		{"read_file", `{"path":"` + workspace + `/a/b.txt","offset":2,"limit":1}`, "2\ttwo\n[the file goes on at line 3]\n"},
		{"read_file", `{"path":"a/b.txt","offset":1e300}`, "[the file has 3 lines]"},
		{"edit_file", `{"path":"a/b.txt","old_text":"two","new_text":"2"}`, "error: old_text occurs 2 times in a/b.txt; give more of it, or set replace_all"},
		{"edit_file", `{"path":"a/b.txt","old_text":"six","new_text":"6"}`, "error: old_text is not in a/b.txt"},
		{"edit_file", `{"path":"a/b.txt","old_text":"","new_text":"6"}`, "error: old_text is empty"},
		{"edit_file", `{"path":"a/b.txt","old_text":"one\n","new_text":""}`, "replaced 1 in a/b.txt"},
		{"edit_file", `{"path":"a/b.txt","old_text":"two","new_text":"2","replace_all":true}`, "replaced 2 in a/b.txt"},
		{"read_file", `{"path":"a/b.txt"}`, "1\t2\n2\t2\n"},
		{"list_files", ``, "a/b.txt\t3"},
		{"read_file", `{"path":"missing"}`, "error: missing: no such file or directory"},
		{"read_file", `{"path":"a"}`, "error: a is not a regular file"},
		{"read_file", `{"path":7}`, `error: the argument "path" must be of type string`},
		{"write_file", `{"path":"a/b.txt"}`, `error: write_file needs the argument "content"`},
	} {
		got := call(t, box, step.tool, step.arguments)
		if got.Output != step.want || got.Failed != strings.HasPrefix(step.want, "error") {
			t.Errorf("%s %s\n got %q, failed: %v\nwant %q", step.tool, step.arguments, got.Output, got.Failed, step.want)
		}
	}
}

func TestFileToolsStayInsideAndNeverBlock(t *testing.T) {
	workspace, outside := t.TempDir(), t.TempDir()
	secret := filepath.Join(outside, "secret")
	must(t, os.WriteFile(secret, []byte("marker"), 0o600),
		os.Symlink(secret, filepath.Join(workspace, "link")), os.Symlink(outside, filepath.Join(workspace, "folder")),
		syscall.Mkfifo(filepath.Join(workspace, "fifo"), 0o600))
	box := toolbox.New(workspace, nil)
	for _, path := range []string{"link", "folder/secret", "folder/new/file", secret, "../" + filepath.Base(outside) + "/secret", "fifo", "fifo/file", "", `a\u0000b`} {
		for _, tool := range []string{"read_file", "edit_file", "write_file"} {
			if got := call(t, box, tool, `{"path":"`+path+`","content":"x","old_text":"marker","new_text":"x"}`); !got.Failed {
				t.Errorf("%s %s gave %q", tool, path, got.Output)
			}
		}
	}
	if listed := call(t, box, "list_files", "{}").Output; strings.Contains(listed, "secret") || !strings.Contains(listed, "fifo") {
		t.Errorf("listed %q", listed)
	}
	entries, _ := os.ReadDir(outside)
	if content, _ := os.ReadFile(secret); string(content) != "marker" || len(entries) != 1 {
		t.Errorf("outside now holds %v, and the secret is %q", entries, content)
	}
}

func TestLargeFilesAndFoldersAreBounded(t *testing.T) {
	workspace := t.TempDir()
	big := filepath.Join(workspace, "big")
	must(t, os.WriteFile(big, nil, 0o600), os.Truncate(big, 1<<30), os.WriteFile(filepath.Join(workspace, "small"), []byte(strings.Repeat("a", 5000)), 0o600))
	for i := range 3000 {
		must(t, os.Link(big, filepath.Join(workspace, fmt.Sprint(i))))
	}
	box := toolbox.New(workspace, nil)
	for _, test := range []struct{ tool, arguments, want string }{
		{"read_file", `{"path":"big"}`, "line 1 of big is longer than 16 MiB"},
		{"edit_file", `{"path":"big","old_text":"a","new_text":"b"}`, "up to 16 MiB"},
		{"edit_file", `{"path":"small","old_text":"a","replace_all":true,"new_text":"` + strings.Repeat("b", 5000) + `"}`, "up to 16 MiB"},
		{"list_files", "", "only the first 3000 paths"},
	} {
		if got := call(t, box, test.tool, test.arguments).Output; !strings.Contains(got, test.want) {
			t.Errorf("%s gave %.200q, want %q", test.tool, got, test.want)
		}
	}
}

func TestRunCommandPassesItsArguments(t *testing.T) {
	for timeout, want := range map[string]time.Duration{"null": 300 * time.Second, "1.5": 1500 * time.Millisecond, "1e99": 1800 * time.Second, "1e-99": time.Millisecond} {
		var s shell
		call(t, toolbox.New("", &s), "run_command", `{"command":"ls","cwd":"system","timeout_s":`+timeout+`}`)
		if diff := cmp.Diff(sandbox.Command{Args: []string{"sh", "-c", "ls"}, Dir: "system", Timeout: want}, s.got); diff != "" {
			t.Errorf("timeout %s: %s", timeout, diff)
		}
	}
}

func TestRunCommandReportsTheResult(t *testing.T) {
	emoji := func(n int) string { return strings.Repeat("😀", n) }
	for _, test := range []struct {
		result sandbox.Result
		want   string
	}{
		{sandbox.Result{Output: []byte("a\377\376\000")}, "a\uFFFD\000"},
		{sandbox.Result{Output: []byte("no"), ExitCode: 2}, "no\n[exit code 2]"},
		{sandbox.Result{TimedOut: true, ExitCode: 137}, "[killed after 300 seconds]"},
		{sandbox.Result{OutputCut: true, ExitCode: 137}, "[killed for printing too much]"},
		{sandbox.Result{Output: []byte(emoji(12_000))}, emoji(12_000)},
		{sandbox.Result{Output: []byte(emoji(12_003))}, emoji(7200) + "\n[3 characters left out]\n" + emoji(4800)},
	} {
		got := call(t, toolbox.New("", &shell{result: test.result}), "run_command", `{"command":"x"}`)
		if got.Output != test.want || got.Failed != (test.result.ExitCode != 0) {
			t.Errorf("got %.60q, failed: %v; want %.60q", got.Output, got.Failed, test.want)
		}
	}
}

func TestABrokenSandboxIsAnError(t *testing.T) {
	_, err := toolbox.New("", &shell{err: sandbox.ErrBroken}).Call(t.Context(), event.ToolRequest{Name: "run_command", Arguments: `{"command":"x"}`})
	if !errors.Is(err, sandbox.ErrBroken) {
		t.Errorf("error %v", err)
	}
}
