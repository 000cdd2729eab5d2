package stepcmd_test

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

func TestStartExecSubmit(t *testing.T) {
	u := newUser(t, nil)
	started := u.run(0, "start", "plain", "--scenarios", "cases", "--name", "pilot", "--agent", "mine")
	run := u.submitAtEnd(strings.TrimSpace(started.stdout))
	if !regexp.MustCompile(`^[a-z0-9]+-1\n$`).MatchString(started.stdout) {
		t.Fatalf("stdout is %q, want a run id alone", started.stdout)
	}
	u.contains(started.stderr, "Raise the flat fee to 6.")

	asked := u.run(0, "exec", run, "--", question)
	u.contains(asked.stdout, "It is 3 euros a kilo.")
	u.pipe(solution, 0, "exec", run, "--cwd", "system", "--", "cat > fees.py")
	if got := u.run(7, "exec", run, "--", "sh", "-c", `echo "$1"; echo err >&2; sleep 600 & exit 7`, "sh", "a b"); got != (output{"a b\n", "err\n"}) {
		t.Errorf("got %q", got)
	}
	u.contains(u.run(127, "exec", run, "--", "missing", "program").stderr, "missing")
	u.run(124, "exec", run, "--timeout", "50ms", "--", "sleep", "600")
	// More than a NATS message holds, each way, and no text.
	if large := strings.Repeat("\xff\x00 large", 300_000); u.pipe(large, 0, "exec", run, "--", "cat").stdout != large {
		t.Error("cat changed its input")
	}

	// A reader that leaves ends the command.
	flood := u.command("exec", run, "--", "yes")
	reader, err := flood.StdoutPipe()
	u.must(errors.Join(err, flood.Start(), reader.Close()))
	if err := flood.Wait(); flood.ProcessState.ExitCode() != 141 {
		t.Errorf("with no reader: %v", err)
	}

	u.run(0, "cancel", "pilot")
	u.contains(u.run(0, "status", "pilot").stdout, "running")
	u.contains(u.run(1, "resume", "pilot").stderr, "left to it")
	u.revealsNothing(started.stderr + asked.stdout + u.run(0, "show", run, "--json").stdout + u.run(1, "score", "pilot", "--runs").stdout)

	u.contains(u.run(0, "submit", run, "--summary", "Both rules.").stdout, "plain/base: resolved", "0.9900")
	if held := u.holders(); len(held) > 0 {
		t.Errorf("the holder is still there: %v", held)
	}
	u.json(u.run(0, "submit", run, "--json").stdout, "[reward,contact_cost,facts]", `[0.99,0.01,["F_rate"]]`)
	u.json(u.run(0, "score", "pilot", "--json").stdout, "groups.#.[agent,outside,score]", `[["mine",true,0.99]]`)
	u.contains(u.trace(run, `#(kind=="tool_call")#.data`), "3 * kilos", "[exit code 7]", "bytes left out", "[stopped before it ended]")
	u.contains(u.trace(run, `#(kind=="delivered").data.summary`), "Both rules.")
	u.run(0, "verify", "pilot")
	u.contains(u.run(1, "exec", run, "--", "true").stderr, "the run is over")
}

func TestEveryStartedRunCounts(t *testing.T) {
	u := newUser(t, nil)
	worked, abandoned := u.start("--name", "both"), u.start("--name", "both")
	u.pipe(solution, 0, "exec", worked, "--", "cat > system/fees.py")
	u.run(0, "submit", worked)
	u.json(u.run(1, "score", "both", "--json").stdout, "groups.#.[planned,scored]", "[[2,1]]")

	// A holder that is told to stop submits the work as it stands.
	u.signalHolder(abandoned, syscall.SIGTERM)
	u.eventually("the holder has left", func() bool { return len(u.holders()) == 0 })
	u.json(u.run(0, "score", "both", "--json").stdout, "groups.#.[planned,scored,score]", "[[2,2,0.5]]")
}

func TestAnAbandonedRunIsGradedAtItsTimeLimit(t *testing.T) {
	u := newUser(t, nil)
	run := u.start("--max-time", "2s")
	u.eventually("the holder has left", func() bool { return len(u.holders()) == 0 })
	u.json(u.run(0, "submit", run, "--json").stdout, "[status,ending,score]", `["scored","max_time",0]`)
}

func TestARunWhoseHolderIsKilledStaysInItsExperiment(t *testing.T) {
	u := newUser(t, nil)
	run := u.start("--name", "lost")
	u.run(0, "exec", run, "--", question)
	u.signalHolder(run, syscall.SIGKILL)
	lost := u.run(1, "submit", run)
	u.contains(lost.stdout, "pending", "is gone")
	u.revealsNothing(lost.stdout + lost.stderr)
	u.json(u.run(1, "resume", "lost", "--json").stdout, "runs.#.[status,attempts]", `[["pending",1]]`)
}

func TestABrokenCaseIsNeitherRetriedNorQuoted(t *testing.T) {
	u := newUser(t, scenariotest.Edits{"plain/pilot.py": "raise SystemExit('F_minimum')\n"})
	run := u.start("--name", "broken")
	trial := u.run(1, "exec", run, "--", "bin/pilot; sleep 600")
	verdict := u.run(1, "submit", run)
	u.contains(verdict.stdout, "is void")
	u.revealsNothing(trial.stdout + trial.stderr + verdict.stdout + verdict.stderr)
	u.json(u.run(1, "score", "broken", "--runs", "--json").stdout, "runs.#.[status,attempts]", `[["void",1]]`)
}

func TestACaseThatCannotBeBuiltIsNotQuoted(t *testing.T) {
	u := newUser(t, scenariotest.Edits{"plain/build_world.py": "raise ValueError('F_minimum')\n"})
	failed := u.run(1, "start", "plain", "--scenarios", "cases")
	u.contains(failed.stderr, "ended before its first step", "fdegym validate plain/base")
	u.revealsNothing(failed.stdout + failed.stderr)
	u.eventually("the holder has left", func() bool { return len(u.holders()) == 0 })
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
	} {
		u.contains(u.run(2, append(strings.Fields(args), "--scenarios", "cases")...).stderr, want)
	}
	u.contains(u.run(2, "exec", "abc-1", "--", "true").stderr, "no run of that id")
	u.contains(u.run(2, "submit", "*.>").stderr, "no run of that id")
	u.json(u.run(0, "query", "--json", "select count(*) as events from events").stdout, "events", "0")

	planned := gjson.Get(u.run(0, "run", "plain/base", "--scenarios", "cases", "-a", "idle", "--name", "frozen", "--json").stdout, "runs.0.run").Str
	u.contains(u.run(2, "start", "plain", "--scenarios", "cases", "--name", "frozen").stderr, "takes no more runs")
	u.contains(u.run(2, "submit", planned).stderr, "no run of that id")
}

// signalHolder finds the process by the name under which it claimed the run.
func (u *user) signalHolder(run string, signal syscall.Signal) {
	u.Helper()
	var found []string
	u.eventually("the claim is in the log", func() bool {
		claim := u.run(0, "query", "--json", "select data from events where kind = 'attempt_started' and run = '"+run+"'")
		found = regexp.MustCompile(`/(\d+)`).FindStringSubmatch(claim.stdout)
		return found != nil
	})
	pid, err := strconv.Atoi(found[1])
	u.must(err)
	u.must(syscall.Kill(pid, signal))
}
