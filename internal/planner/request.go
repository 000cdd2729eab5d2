// Package planner turns what a user asks for into a frozen plan, and refuses what cannot run.
package planner

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/userinput"
)

const (
	maxRuns     = 1_000_000
	maxParallel = 100_000
	longestRun  = 30 * 24 * time.Hour

	discloseNone = "none"
)

var experimentName = regexp.MustCompile(`^[\pL\pN][\pL\pN_.+-]*$`)

// Request is an experiment as flags or a plan file describe it.
type Request struct {
	Name string
	// Scenarios are the sources of cases, and Tasks the patterns that select among them.
	Scenarios, Tasks []string
	Agents           []AgentRequest
	Levels           []string
	WorldSeeds       []int64
	// Limit is the most tasks to take; 0 means all.
	Repeats, Parallel, Limit int
	Limits                   Limits
	BudgetUSD                float64
	event.Conditions
}

// Limits are those of one run. Zero means none.
type Limits struct {
	Turns int
	Time  time.Duration
	USD   float64
}

// Defaults is a request with nothing but the defaults, which are the paper's.
func Defaults() Request {
	return Request{
		Levels: []string{"L3"}, WorldSeeds: []int64{0}, Repeats: 1, Parallel: max(4, runtime.NumCPU()),
		Limits:     Limits{Turns: 200, Time: 150 * time.Minute, USD: 8},
		Conditions: event.Conditions{Sandbox: string(sandbox.Auto), DiscloseCosts: discloseNone},
	}
}

// Workbench is the experiment that holds all people's runs.
const Workbench = "workbench"

// CheckName refuses a name that could not be typed as an argument.
func CheckName(name string) error {
	if name != "" && (utf8.RuneCountInString(name) > 100 || !experimentName.MatchString(name)) {
		return fmt.Errorf("name: %.120q must be at most 100 letters, digits and _ . + -, and begin with a letter or digit", name)
	}
	return nil
}

// settled returns the request in its one spelling, or says what is wrong with it.
func (r Request) settled() (Request, error) {
	if r.Name == Workbench && slices.ContainsFunc(r.Agents, func(agent AgentRequest) bool { return !agent.Outside }) {
		return r, fmt.Errorf("name: %q is kept for people's runs in the browser; choose another", r.Name)
	}
	var err error
	r.Levels = slices.Clone(r.Levels)
	for i, level := range r.Levels {
		if r.Levels[i], err = oneOf("level", level, scenario.Levels); err != nil {
			return r, err
		}
	}
	r.Levels = slices.Compact(slices.Sorted(slices.Values(r.Levels)))
	r.WorldSeeds = slices.Compact(slices.Sorted(slices.Values(r.WorldSeeds)))
	if r.Sandbox, err = SandboxKind(r.Sandbox); err != nil {
		return r, err
	}
	if r.DiscloseCosts, err = oneOf("disclosure of costs", r.DiscloseCosts, []string{discloseNone, event.DiscloseHint, event.DisclosePrices}); err != nil {
		return r, err
	}
	if r.DiscloseCosts == discloseNone {
		r.DiscloseCosts = ""
	}
	if len(r.Levels) == 0 || len(r.WorldSeeds) == 0 {
		return r, errors.New("give at least one level and one world seed")
	}
	return r, errors.Join(
		CheckName(r.Name), r.Limits.check(), CheckParallel(r.Parallel), CheckBudget(r.BudgetUSD),
		between("repeats", float64(r.Repeats), 1, maxRuns), between("limit", float64(r.Limit), 0, maxRuns),
	)
}

// SandboxKind returns the one spelling of a kind of sandbox.
func SandboxKind(name string) (string, error) {
	return oneOf("sandbox", name, []string{string(sandbox.Auto), string(sandbox.Bwrap), string(sandbox.Landlock), string(sandbox.None)})
}

// CheckParallel refuses a number of runs at once that is out of range.
func CheckParallel(runs int) error { return between("parallel", float64(runs), 1, maxParallel) }

// CheckBudget refuses an amount that is out of range. Zero means no budget.
func CheckBudget(usd float64) error { return between("budget", usd, 0, 1e9) }

func (l Limits) check() error {
	if l.Time < 0 || l.Time > longestRun {
		return fmt.Errorf("max-time: %s is not between 0 and %s", l.Time, longestRun)
	}
	return errors.Join(between("max-turns", float64(l.Turns), 0, 1e6), between("max-usd", l.USD, 0, 1e6))
}

func between(name string, value, least, most float64) error {
	if math.IsNaN(value) || value < least || value > most {
		return fmt.Errorf("%s: %g is not between %.0f and %.0f", name, value, least, most)
	}
	return nil
}

func oneOf(what, name string, choices []string) (string, error) {
	at := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(name)) })
	if at < 0 {
		return "", userinput.Unknown(what, name, choices)
	}
	return choices[at], nil
}
