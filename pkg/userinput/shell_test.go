package userinput

import (
	"os/exec"
	"testing"
)

func TestAShellReadsAWordBack(t *testing.T) {
	for _, text := range []string{"", "a/b.c", "two words", "it's", `$HOME "x" \ *`, "~", "a;b\nc"} {
		read, err := exec.CommandContext(t.Context(), "sh", "-c", "printf '[%s]' "+ShellWord(text)).Output()
		if err != nil || string(read) != "["+text+"]" {
			t.Errorf("%q was read as %q, %v", text, read, err)
		}
	}
}
