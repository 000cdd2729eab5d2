package gym

import (
	"fmt"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// Describe puts a verdict into words.
func Describe(v steps.Verdict) string {
	if v.Score == nil {
		return userinput.Printable(fmt.Sprintf("Run %s on %s is %s: %s.\nIt stays in experiment %s, with no score.\n", v.Run, v.Task, v.Status, v.Reason, v.Experiment))
	}
	var text strings.Builder
	outcome := "not resolved"
	if v.Resolved {
		outcome = "resolved"
	}
	fmt.Fprintf(&text, "Run %s on %s: %s.\n", v.Run, v.Task, outcome)
	if v.Ending == event.EndMaxTime {
		text.WriteString("Its time ran out, so it was graded as it stood.\n")
	}
	fmt.Fprintf(&text, "  uplift        %7.4f  0 is the system untouched, and 1 the reference\n", *v.Uplift)
	fmt.Fprintf(&text, "  contact cost  %7.4f  for messages, trials and waiting\n", *v.ContactCost)
	fmt.Fprintf(&text, "  score         %7.4f  resolved from %g\n", *v.Score, score.Default().Threshold)
	if v.KeyFactCoverage != nil {
		fmt.Fprintf(&text, "  key facts     %6.0f%%  learned by contact; no part of the score\n", 100**v.KeyFactCoverage)
	}
	for _, incident := range v.Incidents {
		fmt.Fprintf(&text, "  incident       %s\n", incident)
	}
	fmt.Fprintf(&text, "`fdegym show %s` tells its story, with each price, and `fdegym score %s` scores the experiment.\n", v.Run, v.Experiment)
	return userinput.Printable(text.String())
}
