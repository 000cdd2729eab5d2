//go:build chaos

package chaos

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse"
)

// counts are what happened in some rounds. The last four must be zero.
type counts struct {
	runs, faults, events, contacts, voided, late, regraded int
	wrongScores, lost, twice, needless                     int
}

func (c *counts) add(more counts) {
	*c = counts{
		c.runs + more.runs, c.faults + more.faults, c.events + more.events, c.contacts + more.contacts,
		c.voided + more.voided, c.late + more.late, c.regraded + more.regraded,
		c.wrongScores + more.wrongScores, c.lost + more.lost, c.twice + more.twice, c.needless + more.needless,
	}
}

func (c counts) String() string {
	return fmt.Sprintf("%d runs scored, %d faults, %d events, %d contacts, %d void attempts, %d events after their attempt was void, %d gradings repeated; "+
		"%d wrong scores, %d events lost, %d counted twice, %d attempts lost by an unharmed adapter",
		c.runs, c.faults, c.events, c.contacts, c.voided, c.late, c.regraded, c.wrongScores, c.lost, c.twice, c.needless)
}

// audit holds the outcome of a round against what it should be.
type audit struct {
	*cluster
	counts
	wrong []string
}

func (a *audit) fail(count *int, format string, values ...any) {
	*count++
	a.wrong = append(a.wrong, fmt.Sprintf(format, values...))
}

type result struct {
	Run, Variant, Status string
	Score                float64
}

func (c *cluster) results(clustered bool, args ...string) []result {
	cmd, stdout, stderr := c.command(clustered, args...)
	var printed struct{ Runs []result }
	if err := cmd.Run(); json.Unmarshal([]byte(stdout.String()), &printed) != nil {
		c.Fatalf("fdegym %v: %v\n%s", args, err, stderr)
	}
	return printed.Runs
}

func (a *audit) checkScores(undisturbed []result) {
	got := a.results(true, "score", "--runs", "--json")
	if len(got) != a.planned {
		a.fail(&a.wrongScores, "%d results for %d runs", len(got), a.planned)
	}
	for _, run := range got {
		want := undisturbed[slices.IndexFunc(undisturbed, func(r result) bool { return r.Variant == run.Variant })]
		if run.Status != "scored" || run.Score != want.Score {
			a.fail(&a.wrongScores, "%s is %s at %v, and undisturbed it scores %v", run.Run, run.Status, run.Score, want.Score)
		} else {
			a.runs++
		}
	}
	if verify, stdout, stderr := a.command(true, "verify"); verify.Run() != nil {
		a.wrong = append(a.wrong, fmt.Sprint("verify: ", stdout, stderr))
	}
}

// checkAttempts allows a void attempt only to an adapter that was harmed while it had it.
func (a *audit) checkAttempts() {
	for _, l := range a.losses() {
		if a.voided++; !l.started.Before(a.harmed[l.adapter]) {
			a.fail(&a.needless, "adapter %d lost %s, and was not harmed: %s", l.adapter, l.attempt, l.reason)
		}
	}
	void := map[string]bool{}
	for _, e := range a.cluster.events("") {
		if e.Kind == event.KindAttemptVoided {
			void[attemptOf(e)] = true
		} else if void[attemptOf(e)] && e.Service() != event.Dispatcher {
			a.late++
		}
	}
}

// checkLog holds the log against what JetStream had.
func (a *audit) checkLog() {
	log := must(clickhouse.Open(a.Context(), a.setting("FDEGYM_CLICKHOUSE_URL")))
	defer log.Close()
	stored := a.cluster.events("")
	a.awaitRecorders()
	recorded, once := map[string]bool{}, map[string]bool{}
	for e, err := range log.Events(a.Context(), eventlog.Filter{}) {
		if recorded[must(e, err).ID()] {
			a.fail(&a.twice, "read twice: %s", e.ID())
		}
		recorded[e.ID()] = true
		name := fmt.Sprint(e.Kind, " of ", e.Run)
		switch e.Kind {
		case event.KindMessage, event.KindWait, event.KindTrial:
			// The agent never says the same twice, so its words tell a repeat where a key might not.
			var said struct{ Text string }
			must(0, json.Unmarshal(e.Data, &said))
			name, a.contacts = fmt.Sprintf("%s %q in %s", e.Kind, said.Text, attemptOf(e)), a.contacts+1
		case event.KindGradingRequested:
			if once[name] {
				a.regraded++
			}
			once[name] = true
			continue
		case event.KindAttemptSealed, event.KindRunFinished:
		default:
			continue
		}
		if once[name] {
			a.fail(&a.twice, "twice: %s", name)
		}
		once[name] = true
	}
	a.counts.events = len(recorded)
	for _, e := range stored {
		if !recorded[e.ID()] {
			a.fail(&a.lost, "lost: %s", e.ID())
		}
	}
}
