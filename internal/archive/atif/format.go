package atif

import (
	"encoding/json"
	"time"
)

// schemaVersion is the oldest that has all of these fields. Readers refuse versions newer than they are.
const schemaVersion = "ATIF-v1.7"

// Trajectory is one ATIF document.
type Trajectory struct {
	SchemaVersion string       `json:"schema_version"`
	SessionID     string       `json:"session_id"`
	TrajectoryID  string       `json:"trajectory_id"`
	Agent         agent        `json:"agent"`
	Steps         []step       `json:"steps"`
	Notes         string       `json:"notes"`
	FinalMetrics  finalMetrics `json:"final_metrics"`
	Extra         extra        `json:"extra"`
}

type extra = map[string]any

type agent struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Model   string `json:"model_name,omitempty"`
}

type step struct {
	ID          int          `json:"step_id"`
	Timestamp   time.Time    `json:"timestamp"`
	Source      string       `json:"source"`
	Message     string       `json:"message"`
	Model       string       `json:"model_name,omitempty"`
	Reasoning   string       `json:"reasoning_content,omitempty"`
	ToolCalls   []toolCall   `json:"tool_calls,omitempty"`
	Observation *observation `json:"observation,omitempty"`
	Metrics     *metrics     `json:"metrics,omitempty"`
	ModelCalls  *int         `json:"llm_call_count,omitempty"`
	Extra       extra        `json:"extra,omitempty"`
}

type toolCall struct {
	ID        string          `json:"tool_call_id"`
	Name      string          `json:"function_name"`
	Arguments json.RawMessage `json:"arguments"`
	Extra     extra           `json:"extra,omitempty"`
}

type observation struct {
	Results []result `json:"results"`
}

type result struct {
	CallID  string `json:"source_call_id"`
	Content string `json:"content"`
	Extra   extra  `json:"extra,omitempty"`
}

type metrics struct {
	Prompt     int64    `json:"prompt_tokens"`
	Completion int64    `json:"completion_tokens"`
	Cached     int64    `json:"cached_tokens"`
	USD        *float64 `json:"cost_usd,omitempty"`
}

type finalMetrics struct {
	Prompt     int64    `json:"total_prompt_tokens"`
	Completion int64    `json:"total_completion_tokens"`
	Cached     int64    `json:"total_cached_tokens"`
	Steps      int      `json:"total_steps"`
	USD        *float64 `json:"total_cost_usd,omitempty"`
}
