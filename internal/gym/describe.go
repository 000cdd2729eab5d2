package gym

import (
	"fmt"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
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
	fmt.Fprintf(&text, "  uplift        %7.4f\n  contact cost  %7.4f\n  score         %7.4f\n", *v.Uplift, *v.ContactCost, *v.Score)
	if v.KeyFactCoverage != nil {
		fmt.Fprintf(&text, "  key facts     %6.0f%%\n", 100**v.KeyFactCoverage)
	}
	for _, incident := range v.Incidents {
		fmt.Fprintf(&text, "  incident       %s\n", incident)
	}
	fmt.Fprintf(&text, "`fdegym show %s` tells its story, and `fdegym score %s` scores the experiment.\n", v.Run, v.Experiment)
	return userinput.Printable(text.String())
}
