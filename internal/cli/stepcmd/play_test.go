package stepcmd_test

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/creack/pty"
)

// screen is a person's terminal.
type screen struct {
	*user
	cmd      *exec.Cmd
	terminal *os.File

	mu    sync.Mutex
	shown strings.Builder
	read  int
}

func (u *user) play(args ...string) *screen {
	s := &screen{user: u, cmd: u.Command(append([]string{"play"}, args...)...)}
	var err error
	s.terminal, err = pty.StartWithSize(s.cmd, &pty.Winsize{Rows: 30, Cols: 100})
	u.Must(err)
	u.Cleanup(func() { _ = s.terminal.Close() })
	go func() { _, _ = io.Copy(s, s.terminal) }()
	return s
}

func (s *screen) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.shown.Write(data)
}

// after waits for a pattern in what has not been read yet, then types. It returns the match.
func (s *screen) after(pattern, keys string) (match string) {
	s.Helper()
	s.Eventually("the terminal shows "+pattern, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		unread := s.shown.String()[s.read:]
		at := regexp.MustCompile(pattern).FindStringIndex(unread)
		if at != nil {
			match, s.read = unread[at[0]:at[1]], s.read+at[1]
		}
		return at != nil
	})
	if keys != "" {
		_, err := s.terminal.WriteString(keys)
		s.Must(err)
	}
	return match
}

func TestPlay(t *testing.T) {
	const prompt, asked = `fdegym\$ `, `Submit your work\?`
	u := newUser(t, nil)
	s := u.play("plain", "--scenarios", "cases")
	s.after("Raise the flat fee to 6", "")
	run := u.SubmitAtEnd(s.after(`\w{8}-1`, ""))
	s.after(prompt, question+"\r")
	s.after("(?s)3 euros.*"+prompt, "stty size\r")
	s.after("(?s)30 100.*"+prompt, `until [ "$(stty size)" = "40 120" ]; do sleep 0.1; done; echo re''sized`+"\r")
	u.Must(pty.Setsize(s.terminal, &pty.Winsize{Rows: 40, Cols: 120}))
	s.after("(?s)resized.*"+prompt, "sh -c 'echo sl$0; exec sleep 600' eeping\r")
	s.after("sleeping", "\x03") // it reaches the command, not fdegym
	s.after(prompt, "exit\r")
	s.after(asked, "back\r")
	s.after(prompt, "\x04")
	s.after(asked, "n\r")
	s.after("play --run "+run, "")
	u.Must(s.cmd.Wait())
	u.RevealsNothing(s.shown.String())

	s = u.play("--run", run)
	s.after(prompt, "printf '"+strings.ReplaceAll(solution, "\n", `\n`)+"' > system/fees.py\r")
	s.after(`(?s)fees.py\r\n.*`+prompt, "exit\r")
	s.after(asked, "perhaps\r")
	s.after(asked, "y\r")
	s.after(`score +0\.9900`, "")
	u.Must(s.cmd.Wait())

	first := u.Trace(run, `#(kind=="tool_call").data`)
	u.Contains(first, `"name":"terminal"`, `\"typed\":\"bin/ask ana 'What is the rate?'\\n\"`, "It is 3 euros a kilo.")
	if strings.Contains(first, `\u001b`) {
		t.Errorf("the trace holds screen controls: %s", first)
	}
}
