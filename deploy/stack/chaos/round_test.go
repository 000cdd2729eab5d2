//go:build chaos

package chaos

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"time"

	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/event"
)

const (
	variants = 2
	parallel = replicas * slots
	// spareRuns is the least work that must be left when a fault begins.
	spareRuns = 3 * parallel
	patience  = 15 * time.Minute
)

// follower is a user's command that waits for an experiment.
type follower struct {
	*exec.Cmd
	experiment string
	stderr     *output
}

func runArgs(name string, runs int) []string {
	return []string{"run", "--scenarios", ".", "plain", "-a", "walkthrough", "-k", fmt.Sprint(runs / variants), "-n", fmt.Sprint(parallel), "--name", name, "--json"}
}

// round runs at least so many runs under the faults, and returns what was wrong with the outcome.
func (c *cluster) round(runs int, faults []fault, random *rand.Rand) (seen counts, wrong []string) {
	undisturbed := c.results(false, runArgs("calm", variants)...)
	c.submit(runs)
	for i, f := range faults {
		// The faults are spread over the work. If they are slower than it, they get more.
		c.await("the runs go on", func() bool { return c.finished() > i*(runs-2*spareRuns)/len(faults) })
		if c.planned-c.finished() < spareRuns {
			c.submit(spareRuns)
		}
		c.Logf("%s, at %d of %d runs: %s", time.Now().Format(time.TimeOnly), c.finished(), c.planned, f.name)
		f.do(c, random)
	}
	c.await("the runs end", func() bool { return len(c.events(event.KindPlanFinished)) == len(c.followers) })
	for _, f := range c.followers {
		timeout := time.AfterFunc(patience, func() { _ = f.Process.Kill() })
		if err := f.Wait(); err != nil {
			wrong = append(wrong, fmt.Sprintf("%v: %v\n%s", f.Args, err, f.stderr))
		}
		timeout.Stop()
	}
	a := audit{cluster: c, counts: counts{faults: len(faults)}, wrong: wrong}
	a.checkScores(undisturbed)
	a.checkAttempts()
	a.checkLog()
	return a.counts, a.wrong
}

func (c *cluster) finished() int { return len(c.events(event.KindRunFinished)) }

// await fails only when no event has been stored for minutes, however slow the machine is.
func (c *cluster) await(what string, holds func() bool) {
	for !holds() {
		stored := len(c.events(""))
		bustest.Await(c, what, func() bool {
			time.Sleep(heartbeat / 5)
			return holds() || len(c.events("")) > stored
		})
	}
}

func (c *cluster) submit(runs int) {
	name := fmt.Sprint("chaos-", len(c.followers)+1)
	c.followers, c.planned = append(c.followers, c.follow(name, runArgs(name, runs)...)), c.planned+runs
	bustest.Await(c, "the plan is in the log", func() bool {
		time.Sleep(heartbeat)
		status, _, _ := c.command(true, "status", name)
		return status.Run() == nil
	})
}

func (c *cluster) follow(experiment string, args ...string) follower {
	cmd, _, stderr := c.command(true, args...)
	must(0, cmd.Start())
	return follower{cmd, experiment, stderr}
}
