package minimal

import (
	"cmp"

	"github.com/fdegym/fdegym/pkg/event"
)

// The standard words. Changing them changes what every score means.
const (
	instructions = `You are a forward-deployed engineer, sent to a customer to solve a problem of theirs.
Your workspace is the current folder. TASK.md in it describes the engagement, so read that first.
Do the work on your own: whoever gave you these instructions will not answer questions or confirm plans.
Work only inside the workspace.
When you are done, end with a short summary of what you did.`

	opening = "Read TASK.md and do the job."

	nudgeTruncated = "Your reply reached the length limit and was cut off, so nothing in it was run. Go on in smaller steps."
	nudgeEmpty     = "Your reply was empty or could not be read. Go on with a tool call, or give your summary if you are done."
	nudgeIdle      = "You have not run any command yet. Use the tools to do the work, and give your summary after that."
)

// Instructions are what an agent's model is told before it sees the task.
func Instructions(config event.Agent) string { return cmp.Or(config.Prompt, instructions) }
