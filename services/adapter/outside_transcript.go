package adapter

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/pkg/toolbox"
	"github.com/fdegym/fdegym/pkg/userinput"
)

const (
	terminalTool = "terminal"
	// keptBytes is how much of a long stream's start, and of its end, an event holds.
	keptBytes = 64 << 10
)

var (
	// screenControl matches what moves a terminal's cursor, or sets its colours and modes.
	screenControl = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(\a|\x1b\\)|[ -/]*[0-~])|[\r\a]`)
)

// transcript records a process. One with pipes is a single call of run_command. One on a terminal
// is a call for each line that was typed, with all that was shown until the next line began.
type transcript struct {
	outside *outside
	key     string
	command steps.Command

	mu            sync.Mutex
	began         time.Time
	input, output excerpt
	// noted counts the bytes of input, and calls the events.
	noted int64
	calls int
	// entered says that the input holds a whole line.
	entered, closed bool
}

func newTranscript(o *outside, request steps.Request) *transcript {
	return &transcript{outside: o, key: request.Key, command: request.Command, began: time.Now()}
}

func (t *transcript) saw(data []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.output.add(data)
}

// typed notes the input at an offset, but for the part that was noted before.
func (t *transcript) typed(offset int64, data []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if data = data[min(t.noted-offset, int64(len(data))):]; len(data) == 0 || t.closed {
		return
	}
	if t.entered {
		if err := t.record(""); err != nil {
			t.outside.broke(err)
		}
	}
	t.input.add(data)
	t.noted += int64(len(data))
	t.entered = t.command.Terminal != nil && bytes.ContainsAny(data, "\r\n")
}

// close records the rest. The note says how a process that failed came to its end.
func (t *transcript) close(note string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	return t.record(note)
}

func (t *transcript) record(note string) error {
	t.calls++
	call := event.ToolCall{
		ToolRequest: event.ToolRequest{ID: t.key, Name: toolbox.RunCommand},
		Output:      t.output.String(), Failed: note != "", Seconds: time.Since(t.began).Seconds(),
	}
	var arguments any = struct {
		Command string `json:"command"`
		Cwd     string `json:"cwd,omitempty"`
		Stdin   string `json:"stdin,omitempty"`
	}{shellLine(t.command.Args), t.command.Dir, t.input.String()}
	if t.command.Terminal != nil {
		call.ID, call.Name = fmt.Sprintf("%s-%d", t.key, t.calls), terminalTool
		call.Output = screenControl.ReplaceAllString(call.Output, "")
		arguments = map[string]string{"typed": strings.ReplaceAll(t.input.String(), "\r", "\n")}
	}
	if note != "" && call.Output != "" && !strings.HasSuffix(call.Output, "\n") {
		call.Output += "\n"
	}
	encoded, err := event.Marshal(arguments)
	if err != nil {
		return err
	}
	call.Arguments, call.Output = string(encoded), call.Output+note
	began := t.began
	t.began, t.input, t.output = time.Now(), excerpt{}, excerpt{}
	return t.outside.desk.Record(t.outside.attempt, began, call)
}

// shellLine writes a command as run_command would have been given it.
func shellLine(args []string) string {
	if len(args) == 3 && args[0] == "sh" && args[1] == "-c" {
		return args[2]
	}
	words := make([]string, len(args))
	for i, word := range args {
		words[i] = userinput.ShellWord(word)
	}
	return strings.Join(words, " ")
}

// excerpt keeps the start and the end of a stream.
type excerpt struct {
	head, tail []byte
	omitted    int
}

func (e *excerpt) add(data []byte) {
	room := min(keptBytes-len(e.head), len(data))
	e.head, e.tail = append(e.head, data[:room]...), append(e.tail, data[room:]...)
	if over := len(e.tail) - keptBytes; over > 0 {
		e.tail, e.omitted = e.tail[over:], e.omitted+over
	}
}

func (e *excerpt) String() string {
	gap := ""
	if e.omitted > 0 {
		gap = fmt.Sprintf("\n[%d bytes left out]\n", e.omitted)
	}
	return strings.ToValidUTF8(string(e.head)+gap+string(e.tail), "\uFFFD")
}
