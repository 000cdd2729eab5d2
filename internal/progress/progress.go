// Package progress shows how a plan is getting on: a bar on a terminal, and lines elsewhere.
package progress

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// lineEvery is how often progress is written where there is no terminal.
const lineEvery = 10 * time.Second

// Display follows one plan's status events.
type Display struct {
	// Quiet leaves out what is said about single runs.
	Quiet bool

	out   io.Writer
	runs  map[string]event.RunPlanned
	bars  *mpb.Progress
	bar   *mpb.Bar
	lined time.Time

	done, void int
	working    map[string]bool
	spentUSD   float64
	// summary is read by the bar's own goroutine.
	summary atomic.Pointer[string]
}

// Start shows the title, and on a terminal, a bar.
func Start(out io.Writer, title string, runs map[string]event.RunPlanned) *Display {
	d := &Display{out: out, runs: runs, working: map[string]bool{}, lined: time.Now()}
	d.summarise()
	fmt.Fprintf(out, "%s: %d %s\n", title, len(runs), map[bool]string{true: "run", false: "runs"}[len(runs) == 1])
	if app.IsTerminal(out) {
		d.bars = mpb.New(mpb.WithOutput(out), mpb.WithWidth(30))
		d.bar = d.bars.New(int64(len(runs)), mpb.BarStyle().Lbound("").Filler("━").Tip("━").Padding("─").Rbound(""),
			mpb.BarRemoveOnComplete(),
			mpb.PrependDecorators(decor.Elapsed(decor.ET_STYLE_GO)),
			mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return *d.summary.Load() })))
		d.out = d.bars
	}
	return d
}

// Observe takes the plan's next status event.
func (d *Display) Observe(e event.Event, payload event.Payload) {
	switch payload := payload.(type) {
	case *event.AttemptStarted, *event.GradingStarted:
		d.working[e.Run] = true
	case *event.PlanCancelled:
		fmt.Fprintln(d.out, "\nStopping once what has been delivered is graded. Another Ctrl-C stops at once; resume then does the grading.")
	case *event.Notice:
		if slices.Contains([]string{"backoff", "program_failed", "omitted"}, payload.About) {
			d.say(e, payload.Text)
		}
	case *event.AttemptVoided:
		d.spentUSD += payload.SpentUSD
		if delete(d.working, e.Run); payload.Remedy == event.RemedyRetry {
			d.say(e, fmt.Sprintf("attempt %d is void: %s", e.Attempt, payload.Reason))
		}
	case *event.Delivered:
		d.spentUSD += payload.SpentUSD
	case *event.Graded:
		d.spentUSD += payload.SpentUSD
	case *event.GradingFailed:
		d.spentUSD += payload.SpentUSD
	case *event.RunFinished:
		d.finish(e, payload)
	}
	if d.summarise(); d.bar == nil && time.Since(d.lined) >= lineEvery {
		d.lined = time.Now()
		fmt.Fprintln(d.out, *d.summary.Load())
	}
}

func (d *Display) finish(e event.Event, finished *event.RunFinished) {
	delete(d.working, e.Run)
	if d.done++; finished.GaveUp != "" {
		d.void++
		d.say(e, "void: "+finished.GaveUp)
	}
	if d.bar != nil {
		d.bar.Increment()
	}
}

func (d *Display) summarise() {
	summary := fmt.Sprintf("%d/%d done, %d under way", d.done, len(d.runs), len(d.working))
	if d.void > 0 {
		summary += fmt.Sprintf(", %d void", d.void)
	}
	if d.spentUSD > 0 {
		summary += fmt.Sprintf(", $%.2f spent", d.spentUSD)
	}
	d.summary.Store(&summary)
}

func (d *Display) say(e event.Event, text string) {
	if d.Quiet {
		return
	}
	run := d.runs[e.Run]
	line := fmt.Sprintf("%s (%s on %s): %s", e.Run, run.Agent.Label, run.Task.Name(), strings.ReplaceAll(text, "\n", "\n    "))
	fmt.Fprintln(d.out, userinput.Printable(line))
}

// Stop takes the bar away.
func (d *Display) Stop() {
	if d.bar != nil {
		d.bar.Abort(true)
		d.bars.Wait()
	}
}
