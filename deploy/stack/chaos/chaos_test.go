//go:build chaos

package chaos

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	seeds     = flag.Uint64("seeds", 1, "how many seeds to try")
)

type result struct {
	Run, Variant, Status string
	Score                *float64
}

func runArgs(repeats int) []string {
	return []string{"run", "--scenarios", ".", "plain", "-a", "walkthrough", "-k", fmt.Sprint(repeats), "-n", "8", "--name", "chaos", "--json"}
}

func resultsIn(output []byte) []result {
	var printed struct{ Runs []result }
	must(0, json.Unmarshal(output, &printed))
	return printed.Runs
}

// round runs an experiment under the faults, and returns what was wrong with its outcome.
func (c *cluster) round(repeats int, faults []fault, random *rand.Rand) (wrong []string) {
	calm, output := c.command(false, runArgs(1)...)
	must(0, calm.Run())
	undisturbed := resultsIn(output.Bytes())
	runs := repeats * len(undisturbed)

	experiment, output := c.command(true, runArgs(repeats)...)
	must(0, experiment.Start())
	var harmed []int
	bustest.Await(c, "a run finishes", func() bool { return len(c.events(event.KindRunFinished)) > 0 })
	for _, f := range faults {
		done := len(c.events(event.KindRunFinished))
		if c.Logf("at %d of %d runs: %s", done, runs, f.name); done == runs {
			c.Fatal("the experiment ended before its faults did")
		}
		harmed = append(harmed, f.do(c, random))
	}
	timeout := time.AfterFunc(10*time.Minute, func() { _ = experiment.Process.Kill() })
	defer timeout.Stop()
	if err := experiment.Wait(); err != nil {
		return []string{"fdegym run: " + err.Error()}
	}

	got := resultsIn(output.Bytes())
	if len(got) != runs {
		wrong = append(wrong, fmt.Sprintf("%d results for %d runs", len(got), runs))
	}
	for _, run := range got {
		if want := undisturbed[slices.IndexFunc(undisturbed, func(r result) bool { return r.Variant == run.Variant })]; *run.Score != *want.Score {
			wrong = append(wrong, fmt.Sprintf("%s scored %v, and undisturbed %v", run.Run, *run.Score, *want.Score))
		}
	}
	for _, pid := range c.losers() {
		if pid == 0 || !slices.Contains(harmed, pid) {
			wrong = append(wrong, fmt.Sprintf("adapter %d lost an attempt, and was not harmed", pid))
		}
	}
	if verify, report := c.command(true, "verify"); verify.Run() != nil {
		wrong = append(wrong, "verify: "+report.String())
	}
	return append(wrong, c.audit(runs)...)
}

// audit holds the log against what JetStream had.
func (c *cluster) audit(runs int) (wrong []string) {
	bustest.Await(c, "the watcher sees the end", func() bool { return len(c.events(event.KindPlanFinished)) > 0 })
	log := must(clickhouse.Open(c.Context(), c.setting("FDEGYM_CLICKHOUSE_URL")))
	defer log.Close()
	recorded, once := map[string]bool{}, map[string]bool{}
	counts := map[event.Kind]int{}
	for e, err := range log.Events(c.Context(), eventlog.Filter{}) {
		recorded[e.ID()], counts[e.Kind] = true, counts[must(e, err).Kind]+1
		var contact event.Contact
		must(0, json.Unmarshal(e.Data, &contact))
		name := fmt.Sprint(e.Kind, " of ", e.Run)
		if contact.Key != "" {
			name += fmt.Sprint("/", e.Attempt, " with key ", contact.Key)
		} else if e.Kind != event.KindAttemptSealed && e.Kind != event.KindRunFinished {
			continue
		}
		if once[name] {
			wrong = append(wrong, "twice: "+name)
		}
		once[name] = true
	}
	for _, e := range c.events("") {
		if !recorded[e.ID()] {
			wrong = append(wrong, "lost: "+e.ID())
		}
	}
	c.Logf("%d runs, %d events, %d contacts charged, %d void attempts, %d gradings repeated", runs, len(recorded),
		counts[event.KindMessage]+counts[event.KindWait]+counts[event.KindTrial], counts[event.KindAttemptVoided], counts[event.KindGradingRequested]-runs)
	return wrong
}

func TestNothingIsLostOrCountedTwice(t *testing.T) {
	self, product := build(t, "deploy/stack"), build(t, "cmd/fdegym")
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random, all := rand.New(rand.NewPCG(seed, 0)), faults()
			random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
			// Finished work is dropped from JetStream while the experiment is still running.
			for _, wrong := range startCluster(t, self, product, 2*lease).round(150, all, random) {
				t.Error(wrong)
			}
		})
	}
}

func TestTheChecksNoticeBrokenDeduplication(t *testing.T) {
	// In this build a message that is sent again gets a new key, and so is taken for a new one.
	original := must(filepath.Abs("../../../services/stakeholder/stakeholder.go"))
	const handler = "request contact.Request) (contact.Reply, error) {\n\ta.Lock()\n\tdefer a.Unlock()\n"
	source := string(must(os.ReadFile(original)))
	if !strings.Contains(source, handler) {
		t.Fatalf("%s no longer holds %q", original, handler)
	}
	source = strings.Replace(source, handler, handler+`if _, again := a.replies[requestID{request.Op, request.Key}]; again && request.Op == contact.Ask {
		request.Key, request.Seen = fmt.Sprint(request.Key, " again ", a.seen()), a.seen()
	}
	`, 1)
	dir := t.TempDir()
	broken, overlay := filepath.Join(dir, "stakeholder.go"), filepath.Join(dir, "overlay.json")
	must(0, os.WriteFile(broken, []byte(source), 0o600))
	must(0, os.WriteFile(overlay, must(json.Marshal(map[string]any{"Replace": map[string]string{original: broken}})), 0o600))

	c := startCluster(t, build(t, "deploy/stack"), build(t, "cmd/fdegym", "-overlay", overlay), time.Hour)
	delay := fault{"delay a replica's links", (*cluster).delay}
	wrong := strings.Join(c.round(20, []fault{delay, delay}, rand.New(rand.NewPCG(1, 0))), "\n")
	if !strings.Contains(wrong, "and undisturbed") {
		t.Errorf("the checks found only: %s", wrong)
	}
}
