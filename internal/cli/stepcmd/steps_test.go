package stepcmd_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/clitest"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

func TestStartExecSubmit(t *testing.T) {
	u := newUser(t, nil)
	started := u.Fdegym(0, "start", "plain", "--scenarios", "cases", "--name", "pilot", "--agent", "mine")
	run := u.SubmitAtEnd(strings.TrimSpace(started.Stdout))
	if !regexp.MustCompile(`^[a-z0-9]+-1\n$`).MatchString(started.Stdout) {
		t.Fatalf("stdout is %q, want a run id alone", started.Stdout)
	}
	u.Contains(started.Stderr, "Raise the flat fee to 6.")

	asked := u.Fdegym(0, "exec", run, "--", question)
	u.Contains(asked.Stdout, "It is 3 euros a kilo.")
	u.Pipe(solution, 0, "exec", run, "--cwd", "system", "--", "cat > fees.py")
	if got := u.Fdegym(7, "exec", run, "--", "sh", "-c", `echo "$1"; echo err >&2; sleep 600 & exit 7`, "sh", "a b"); got != (clitest.Printed{Stdout: "a b\n", Stderr: "err\n"}) {
		t.Errorf("got %q", got)
	}
	u.Contains(u.Fdegym(127, "exec", run, "--", "missing", "program").Stderr, "missing")
	u.Fdegym(124, "exec", run, "--timeout", "50ms", "--", "sleep", "600")
	// More than a NATS message holds, each way, and no text.
	if large := strings.Repeat("\xff\x00 large", 300_000); u.Pipe(large, 0, "exec", run, "--", "cat").Stdout != large {
		t.Error("cat changed its input")
	}

	// A reader that leaves ends the command.
	flood := u.Command("exec", run, "--", "yes")
	reader, err := flood.StdoutPipe()
	u.Must(errors.Join(err, flood.Start(), reader.Close()))
	if err := flood.Wait(); flood.ProcessState.ExitCode() != 141 {
		t.Errorf("with no reader: %v", err)
	}

	u.Fdegym(0, "cancel", "pilot")
	u.Contains(u.Fdegym(0, "status", "pilot").Stdout, "running")
	u.Contains(u.Fdegym(1, "resume", "pilot").Stderr, "left to it")
	u.RevealsNothing(started.Stderr + asked.Stdout + u.Fdegym(0, "show", run, "--json").Stdout + u.Fdegym(1, "score", "pilot", "--runs").Stdout)

	u.Contains(u.Fdegym(0, "submit", run, "--summary", "Both rules.").Stdout, "plain/base: resolved", "0.9900")
	if held := u.Holders(); len(held) > 0 {
		t.Errorf("the holder is still there: %v", held)
	}
	u.JSON(u.Fdegym(0, "submit", run, "--json").Stdout, "[reward,contact_cost,facts]", `[0.99,0.01,["F_rate"]]`)
	u.JSON(u.Fdegym(0, "score", "pilot", "--json").Stdout, "groups.#.[agent,outside,score]", `[["mine",true,0.99]]`)
	u.Contains(u.Trace(run, `#(kind=="tool_call")#.data`), "3 * kilos", "[exit code 7]", "bytes left out", "[stopped before it ended]")
	u.Contains(u.Trace(run, `#(kind=="delivered").data.summary`), "Both rules.")
	u.Fdegym(0, "verify", "pilot")
	u.Contains(u.Fdegym(1, "exec", run, "--", "true").Stderr, "the run is over")
}

func TestEveryStartedRunCounts(t *testing.T) {
	u := newUser(t, nil)
	worked, abandoned := u.Start("--name", "both"), u.Start("--name", "both")
	u.Pipe(solution, 0, "exec", worked, "--", "cat > system/fees.py")
	u.Fdegym(0, "submit", worked)
	u.JSON(u.Fdegym(1, "score", "both", "--json").Stdout, "groups.#.[planned,scored]", "[[2,1]]")

	// A holder that is told to stop submits the work as it stands.
	u.signalHolder(abandoned, syscall.SIGTERM)
	u.Eventually("the holder has left", func() bool { return len(u.Holders()) == 0 })
	u.JSON(u.Fdegym(0, "score", "both", "--json").Stdout, "groups.#.[planned,scored,score]", "[[2,2,0.5]]")
}

func TestAnAbandonedRunIsGradedAtItsTimeLimit(t *testing.T) {
	u := newUser(t, nil)
	run := u.Start("--max-time", "2s")
	u.Eventually("the holder has left", func() bool { return len(u.Holders()) == 0 })
	u.JSON(u.Fdegym(0, "submit", run, "--json").Stdout, "[status,ending,score]", `["scored","max_time",0]`)
}

func TestARunWhoseHolderIsKilledStaysInItsExperiment(t *testing.T) {
	u := newUser(t, nil)
	run := u.Start("--name", "lost")
	u.Fdegym(0, "exec", run, "--", question)
	u.signalHolder(run, syscall.SIGKILL)
	lost := u.Fdegym(1, "submit", run)
	u.Contains(lost.Stdout, "pending", "is gone")
	u.RevealsNothing(lost.Stdout + lost.Stderr)
	u.JSON(u.Fdegym(1, "resume", "lost", "--json").Stdout, "runs.#.[status,attempts]", `[["pending",1]]`)
}

func TestAHolderEndsWhenItsDataFolderIsGone(t *testing.T) {
	u := newUser(t, nil)
	u.Fdegym(0, "exec", u.Start(), "--", question)
	moved := filepath.Join(u.Dir, "moved")
	u.Must(os.Rename(filepath.Join(u.Dir, ".fdegym"), moved))
	u.Eventually("the holder says why it ends", func() bool {
		said, _ := os.ReadFile(filepath.Join(moved, "holders.log"))
		return strings.Contains(string(said), "deleted or moved")
	})
}

func TestABrokenCaseIsNeitherRetriedNorQuoted(t *testing.T) {
	u := newUser(t, scenariotest.Edits{"plain/pilot.py": "raise SystemExit('F_minimum')\n"})
	run := u.Start("--name", "broken")
	trial := u.Fdegym(1, "exec", run, "--", "bin/pilot; sleep 600")
	verdict := u.Fdegym(1, "submit", run)
	u.Contains(verdict.Stdout, "is void")
	u.RevealsNothing(trial.Stdout + trial.Stderr + verdict.Stdout + verdict.Stderr)
	u.JSON(u.Fdegym(1, "score", "broken", "--runs", "--json").Stdout, "runs.#.[status,attempts]", `[["void",1]]`)
}

func TestACaseThatCannotBeBuiltIsNotQuoted(t *testing.T) {
	u := newUser(t, scenariotest.Edits{"plain/build_world.py": "raise ValueError('F_minimum')\n"})
	failed := u.Fdegym(1, "start", "plain", "--scenarios", "cases")
	u.Contains(failed.Stderr, "ended before its first step", "fdegym validate plain/base")
	u.RevealsNothing(failed.Stdout + failed.Stderr)
	u.Eventually("the holder has left", func() bool { return len(u.Holders()) == 0 })
}

func TestBadInputStartsNothing(t *testing.T) {
	u := newUser(t, nil)
	for want, args := range map[string]string{
		"plain":          "start plian",
		"choose one":     "start plain/*",
		"max-time":       "start plain --max-time 0",
		"L9":             "start plain --level L9",
		"OPENAI_API_KEY": "start plain --router-model openai/small",
		"max-runs":       "api --max-runs 0",
		"sandbox":        "api --sandbox box",
		"give one task":  "mcp",
		"--scenarios":    "mcp --run abc-1",
		"a terminal":     "play plain",
		"unknown agent":  "run plain -a outside",
		"kept for":       "run plain -a idle --name workbench",
	} {
		u.Contains(u.Fdegym(2, append(strings.Fields(args), "--scenarios", "cases")...).Stderr, want)
	}
	u.Contains(u.Fdegym(2, "exec", "abc-1", "--", "true").Stderr, "no run of that id")
	u.Contains(u.Fdegym(2, "submit", "*.>").Stderr, "no run of that id")
	u.JSON(u.Fdegym(0, "query", "--json", "select count(*) as events from events").Stdout, "events", "0")

	planned := gjson.Get(u.Fdegym(0, "run", "plain/base", "--scenarios", "cases", "-a", "idle", "--name", "frozen", "--json").Stdout, "runs.0.run").Str
	u.Contains(u.Fdegym(2, "start", "plain", "--scenarios", "cases", "--name", "frozen").Stderr, "takes no more runs")
	u.Contains(u.Fdegym(2, "submit", planned).Stderr, "no run of that id")
}

// signalHolder finds the process by the name under which it claimed the run.
func (u *user) signalHolder(run string, signal syscall.Signal) {
	u.Helper()
	var found []string
	u.Eventually("the claim is in the log", func() bool {
		claim := u.Fdegym(0, "query", "--json", "select data from events where kind = 'attempt_started' and run = '"+run+"'")
		found = regexp.MustCompile(`/(\d+)`).FindStringSubmatch(claim.Stdout)
		return found != nil
	})
	pid, err := strconv.Atoi(found[1])
	u.Must(err)
	u.Must(syscall.Kill(pid, signal))
}
