package event

// AttemptDispatched offers an attempt to the adapters.
type AttemptDispatched struct{}

// AttemptStarted is an adapter's claim on an attempt. Only one can be stored.
type AttemptStarted struct {
	Worker string `json:"worker"`
}

// Briefed says what the agent was handed, and under which conditions.
type Briefed struct {
	// Brief is the text of TASK.md.
	Brief        string `json:"brief"`
	ScenarioHash string `json:"scenario_hash"`
	// Router is regex, offline or a model's name.
	Router string `json:"router"`
	// Sandbox is the kind in use: bwrap, landlock or none.
	Sandbox string `json:"sandbox"`
	Python  string `json:"python"`
}

// Who called a model.
const (
	PurposeAgent   = "agent"
	PurposeGateway = "gateway"
	PurposeRouter  = "router"
	PurposeCase    = "case"
)

// ModelCall is one request to a model and its reply.
type ModelCall struct {
	// Purpose is agent, gateway (the customer's own), router, or case for case code and its judge.
	Purpose string `json:"purpose"`
	// Model is provider/name.
	Model string `json:"model"`
	// Input holds only the messages that no earlier event of the conversation holds.
	Input     []ChatMessage `json:"input,omitempty"`
	Text      string        `json:"text,omitempty"`
	Reasoning string        `json:"reasoning,omitempty"`
	ToolCalls []ToolRequest `json:"tool_calls,omitempty"`
	// Truncated says that the reply was cut at the token cap, so none of its tool calls ran.
	Truncated bool `json:"truncated,omitempty"`
	// Error is why there is no reply.
	Error string `json:"error,omitempty"`
	Usage
	Seconds float64 `json:"seconds"`
}

// Usage is what a model call consumed.
type Usage struct {
	// PromptTokens includes the cached ones.
	PromptTokens int64 `json:"prompt_tokens"`
	CachedTokens int64 `json:"cached_tokens,omitempty"`
	// CompletionTokens includes the reasoning ones.
	CompletionTokens int64 `json:"completion_tokens"`
	ReasoningTokens  int64 `json:"reasoning_tokens,omitempty"`
	// USD is absent when the price is unknown.
	USD *float64 `json:"usd,omitempty"`
}

// Price is the cost in USD, or 0 where that is unknown.
func (u Usage) Price() float64 {
	if u.USD == nil {
		return 0
	}
	return *u.USD
}

// ChatMessage is one message sent to a model.
type ChatMessage struct {
	Role string `json:"role"`
	Text string `json:"text"`
}

// ToolRequest is a model's request to use a tool.
type ToolRequest struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments is the text as the model wrote it, which need not be JSON.
	Arguments string `json:"arguments"`
}

// ToolCall is one use of a tool and what the agent got back.
type ToolCall struct {
	ToolRequest
	Output string `json:"output"`
	// Failed covers bad arguments, a refusal and a command's non-zero exit.
	Failed  bool    `json:"failed,omitempty"`
	Seconds float64 `json:"seconds"`
}

// Notice is something that the harness did and that a reader of the trace should know.
type Notice struct {
	// About is a short code, such as backoff or trimmed.
	About string `json:"about"`
	Text  string `json:"text"`
}

// Incident is an operational harm. From the adapter it happened during the engagement; from a
// grader, in production, where it counts only if that grading does.
type Incident struct {
	Text string `json:"text"`
	// Service is the customer service that reported it, if one did.
	Service string `json:"service,omitempty"`
}

// How an attempt that is graded came to its end.
const (
	EndFinished = "finished"
	EndMaxTurns = "max_turns"
	EndMaxTime  = "max_time"
	EndMaxUSD   = "max_usd"
)

// Delivered is the adapter's last event of an attempt that can be graded.
type Delivered struct {
	// Ending is finished, max_turns, max_time or max_usd.
	Ending string `json:"ending"`
	// Summary is the agent's closing words.
	Summary  string   `json:"summary,omitempty"`
	Delivery Delivery `json:"delivery"`
	// Changes lists the first of the paths that the agent changed.
	Changes []Change `json:"changes,omitempty"`
	// Turns and USD are the agent's own model use. They are absent where it is unknown.
	Turns *int     `json:"turns,omitempty"`
	USD   *float64 `json:"usd,omitempty"`
	// SpentUSD is the known cost of all model calls, the gateway's and the router's too.
	SpentUSD float64 `json:"spent_usd,omitempty"`
	// Seconds is agent time, without queueing and backoff.
	Seconds float64 `json:"seconds"`
	// Tallies cover each producer's events before this one.
	Tallies map[string]Tally `json:"tallies"`
}

func (d Delivered) blobs() []string { return d.Delivery.blobs() }

// Delivery names the blobs from which an attempt is graded.
type Delivery struct {
	// Base is the workspace as the case built it.
	Base string `json:"base"`
	// Overlay is what differs from the base, deletions included.
	Overlay string `json:"overlay"`
	// Records holds the contact, gateway and service logs that a grader may read.
	Records string `json:"records"`
}

func (d Delivery) blobs() []string { return []string{d.Base, d.Overlay, d.Records} }

// Change is a path that differs from the workspace as it was handed over.
type Change struct {
	Path string `json:"path"`
	// How is added, changed, removed, or omitted: left out of the delivery for its size or type.
	How string `json:"how"`
}

// What can be done about a failed attempt.
const (
	RemedyRetry  = "retry"
	RemedyGiveUp = "give_up"
	RemedyHalt   = "halt"
)

// AttemptFailed is the adapter's last event of an attempt that broke through no fault of the
// agent's.
type AttemptFailed struct {
	Error string `json:"error"`
	// Remedy is retry, give_up (on this run) or halt (the whole plan, as for a wrong key).
	Remedy   string  `json:"remedy"`
	SpentUSD float64 `json:"spent_usd,omitempty"`
}

// AttemptSealed makes an attempt the one that counts, and says which events belong to it.
type AttemptSealed struct {
	Tallies  map[string]Tally `json:"tallies"`
	Delivery Delivery         `json:"delivery"`
}

// SealOf returns the seal for the attempt that a delivered event ends.
func SealOf(e Event, delivered *Delivered) AttemptSealed {
	tallies := make(map[string]Tally, len(delivered.Tallies))
	for producer, tally := range delivered.Tallies {
		tallies[producer] = tally
	}
	tallies[e.Producer] = tallies[e.Producer].With(e)
	return AttemptSealed{Tallies: tallies, Delivery: delivered.Delivery}
}

// AttemptVoided fences an attempt: it is never scored, and its events count as spend only.
type AttemptVoided struct {
	Reason string `json:"reason"`
	Remedy string `json:"remedy"`
	// SpentUSD is the attempt's spend as last reported.
	SpentUSD float64 `json:"spent_usd,omitempty"`
}
