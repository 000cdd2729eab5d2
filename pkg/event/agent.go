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
	Model  string `json:"model,omitempty"`
	Limits Limits `json:"limits"`
}

// Limits end an attempt, which is then graded as it stands. Zero means no limit.
type Limits struct {
	Turns   int     `json:"turns,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
	USD     float64 `json:"usd,omitempty"`
}

// IsReference reports whether the agent knows the answers, and so is no contestant.
func (a Agent) IsReference() bool { return a.Kind == AgentSolution || a.Kind == AgentWalkthrough }

// Fingerprint is equal for equal configurations, whatever their labels.
func (a Agent) Fingerprint() string {
	a.Label = ""
	encoded, _ := json.Marshal(a) //nolint:errchkjson // it was decoded from JSON or checked before planning
	return Hash(encoded)[:12]
}
