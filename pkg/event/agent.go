package event

import "encoding/json"

// The kinds of agent.
const (
	AgentIdle        = "idle"
	AgentPest        = "pest"
	AgentSolution    = "solution"
	AgentWalkthrough = "walkthrough"
	AgentScript      = "script"
	AgentMinimal     = "minimal"
	AgentCommand     = "command"
	AgentOutside     = "outside"
)

// Agent is one frozen configuration under a label.
type Agent struct {
	Label string `json:"label"`
	// Kind is idle, pest, solution, walkthrough, script, minimal, command, or outside for an
	// agent that works step by step from beyond the sandbox.
	Kind string `json:"kind"`
	// Solution names the case's script that a solution agent applies.
	Solution string `json:"solution,omitempty"`
	// Script names the blob that holds a script agent's shell script.
	Script string `json:"script,omitempty"`
	// Model is provider/name.
	Model string `json:"model,omitempty"`
	// Reasoning is off, an effort from minimal to max, or a number of thinking tokens. Absent
	// means the model's default.
	Reasoning string   `json:"reasoning,omitempty"`
	Sampling  Sampling `json:"sampling,omitempty,omitzero"`
	// Prompt replaces the standard instructions.
	Prompt string `json:"prompt,omitempty"`
	// Price is the model's when the plan was made. A provider's own figure for a call wins over it.
	Price *Price `json:"price,omitempty"`
	// Command is the shell command that starts an agent program.
	Command string `json:"command,omitempty"`
	// Mounts are the folders, on the adapter's machine, that the program may read.
	Mounts []string `json:"mounts,omitempty"`
	// Environment holds NAME=value entries for the program.
	Environment []string `json:"environment,omitempty"`
	// Person marks an outside agent that is a person at the workbench, and Practice their runs of a
	// scenario after the first.
	Person   bool   `json:"person,omitempty"`
	Practice bool   `json:"practice,omitempty"`
	Limits   Limits `json:"limits"`
}

// Sampling is how a model's replies are drawn. What is absent is left to its default.
type Sampling struct {
	Temperature *float64 `json:"temperature,omitempty"`
	TopP        *float64 `json:"top_p,omitempty"`
	// MaxTokens caps one reply.
	MaxTokens int `json:"max_tokens,omitempty"`
}

// Price is in US dollars per million tokens.
type Price struct {
	Input float64 `json:"input"`
	// CacheRead is for input that the provider had cached.
	CacheRead float64 `json:"cache_read"`
	// CacheWrite is for input that the provider adds to its cache.
	CacheWrite float64 `json:"cache_write"`
	Output     float64 `json:"output"`
}

// Limits end an attempt, which is then graded as it stands. Zero means no limit.
type Limits struct {
	Turns   int     `json:"turns,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
	USD     float64 `json:"usd,omitempty"`
}

// IsReference reports whether the agent knows the answers, and so is no contestant.
func (a Agent) IsReference() bool { return a.Kind == AgentSolution || a.Kind == AgentWalkthrough }

// Fingerprint is equal for equal configurations, whatever their labels and the day's prices.
func (a Agent) Fingerprint() string {
	a.Label, a.Price = "", nil
	encoded, _ := json.Marshal(a) //nolint:errchkjson // it was decoded from JSON or checked before planning
	return Hash(encoded)[:12]
}
