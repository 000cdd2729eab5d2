// Package steps lets an agent beyond the sandbox work a run step by step, over NATS.
//
// Such a run is the only one of its plan, and has one attempt. The adapter that hosts it answers
// the calls of this file until the work is submitted or its time is up. Every call may be repeated.
package steps

import (
	"time"

	"github.com/fdegym/fdegym/pkg/event"
)

const (
	// LongestWait is how long the adapter holds a call that has no result yet. It then answers, so
	// that a slow step can be told from a lost message.
	LongestWait = time.Second
	// Abandoned is the silence after which a process is killed, its caller being taken for dead.
	Abandoned = time.Minute
	// MostBytes is what one message carries of a stream or a request; NATS takes 1 MiB.
	MostBytes = 256 << 10
)

// Address is the name under which a run's adapter answers.
func Address(run string) string { return "steps." + run }

// Op is what a call asks for.
type Op string

// OpUse and OpErrand are repeated until its reply has a Result. OpStart starts the process that the next five
// are about.
const (
	OpUse    Op = "use"
	OpErrand Op = "errand"
	OpStart  Op = "start"
	OpRead   Op = "read"
	OpWrite  Op = "write"
	OpResize Op = "resize"
	OpPing   Op = "ping"
	OpKill   Op = "kill"
	OpSubmit Op = "submit"
)

// Request is one call. Each op reads only its own fields.
type Request struct {
	Op Op `json:"op"`
	// Key names a use of a tool, or a process. Neither happens twice under one key.
	Key string `json:"key,omitempty"`
	// Blob names the plan's blob that holds the whole request, if that is too large for a message.
	Blob string `json:"blob,omitempty"`

	Tool      string  `json:"tool,omitempty"`
	Arguments string  `json:"arguments,omitempty"`
	Errand    Errand  `json:"errand,omitzero"`
	Command   Command `json:"command,omitzero"`
	// Offset is how many chunks have been read, or how many bytes were written before Data.
	Offset int64  `json:"offset,omitempty"`
	Data   []byte `json:"data,omitempty"`
	// EOF closes the process's input after Data.
	EOF     bool   `json:"eof,omitempty"`
	Size    Size   `json:"size,omitzero"`
	Summary string `json:"summary,omitempty"`
}

// Reply is the adapter's answer. It holds only what the agent may see.
type Reply struct {
	// Over says that the run takes no more steps, and Refusal why else the request was not taken.
	Over    bool   `json:"over,omitempty"`
	Refusal string `json:"refusal,omitempty"`

	Result *Result `json:"result,omitempty"`
	Chunks []Chunk `json:"chunks,omitempty"`
	// Skipped is how many chunks of a lasting process were dropped between the offset and these.
	Skipped int64 `json:"skipped,omitempty"`
	// Exit comes with the last chunks.
	Exit *Exit `json:"exit,omitempty"`
	// Written is how many bytes the process has been given in all, and Closed says it takes no more.
	Written int64 `json:"written,omitempty"`
	Closed  bool  `json:"closed,omitempty"`
}

// Result is what one of the five tools answered.
type Result struct {
	Output string `json:"output"`
	// Failed covers bad arguments, a refusal and a command's non-zero exit.
	Failed bool `json:"failed"`
	// Blob names the plan's blob that holds an errand's output, if that is too large for a message.
	Blob string `json:"blob,omitempty"`
}

// Command is a program to run in the run's sandbox.
type Command struct {
	Args []string `json:"args"`
	// Dir is relative to the workspace.
	Dir string   `json:"dir,omitempty"`
	Env []string `json:"env,omitempty"`
	// Timeout kills it. Zero leaves that to the run's own limit.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Terminal gives it a pseudo-terminal of that size, in place of pipes.
	Terminal *Size `json:"terminal,omitempty"`
	// Lasting names a process that outlives its caller. While it runs, a command of the same name
	// takes it over, and is shown its latest output again.
	Lasting string `json:"lasting,omitempty"`
}

// Size is a terminal's.
type Size struct {
	Columns uint16 `json:"columns"`
	Rows    uint16 `json:"rows"`
}

// Chunk is a piece of a process's output.
type Chunk struct {
	Stderr bool   `json:"stderr,omitempty"`
	Data   []byte `json:"data"`
}

// Exit is how a process ended. Code is as a shell reports it.
type Exit struct {
	Code     int  `json:"code"`
	TimedOut bool `json:"timed_out,omitempty"`
}

// Shell is an interactive shell on a terminal of the given type, such as xterm-256color.
func Shell(terminalType string, size Size) Command {
	const best = `command -v bash >/dev/null && exec bash --noprofile --norc -i; exec sh -i`
	return Command{
		Args: []string{"sh", "-c", "export PS1='fdegym$ '; " + best},
		Env:  []string{"TERM=" + terminalType, "HISTFILE=/dev/null"}, Terminal: &size,
	}
}

// IsOutside reports whether a plan is that of a run that is worked step by step.
func IsOutside(plan event.PlanSubmitted) bool {
	return len(plan.Agents) == 1 && plan.Agents[0].Kind == event.AgentOutside
}
