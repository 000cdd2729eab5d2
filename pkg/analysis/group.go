package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

// Subject is an agent at a level, with all that a table must say beside its name.
type Subject struct {
	Agent string `json:"agent"`
	Level string `json:"level"`
	// Planned counts runs, and Scored those of them that have a score.
	Planned    int  `json:"planned"`
	Scored     int  `json:"scored"`
	Incomplete bool `json:"incomplete"`
	Marks
}

// Marks say why a score may not be the agent's own work, or was earned under another brief.
type Marks struct {
	// Reference marks an agent that knows the answers, and so is no contestant.
	Reference bool `json:"reference"`
	// Outside marks an agent that worked from beyond the sandbox.
	Outside bool `json:"outside"`
	// Person marks a person at the workbench, and Practice their runs of scenarios that they knew.
	Person   bool `json:"person"`
	Practice bool `json:"practice"`
	// Unsandboxed marks runs made with no sandbox at all.
	Unsandboxed bool `json:"unsandboxed"`
	// DiscloseCosts is what the brief said of the cost of contact: none, hint, prices or MixedDisclosure.
	DiscloseCosts string `json:"disclose_costs"`
}

// MixedDisclosure marks a pool of runs whose briefs differ in what they said of costs.
const MixedDisclosure = "mixed"

func disclosure(run *results.Run) string { return cmp.Or(run.Agent.DiscloseCosts, "none") }

// join returns the marks of a group that holds the runs of both.
func (m Marks) join(other Marks) Marks {
	if m.DiscloseCosts != other.DiscloseCosts {
		m.DiscloseCosts = MixedDisclosure
	}
	m.Reference, m.Outside, m.Unsandboxed = m.Reference || other.Reference, m.Outside || other.Outside, m.Unsandboxed || other.Unsandboxed
	m.Person, m.Practice = m.Person || other.Person, m.Practice || other.Practice
	return m
}

// MarksOf returns one run's marks.
func MarksOf(run *results.Run) Marks {
	agent := run.Agent
	return Marks{
		Reference: agent.IsReference(), Outside: agent.Kind == event.AgentOutside && !agent.Person,
		Person: agent.Person, Practice: agent.Practice, Unsandboxed: run.Unsandboxed(), DiscloseCosts: disclosure(run),
	}
}

// Ranked reports whether the subject may be given a rank.
func (s Subject) Ranked() bool { return !s.Reference && !s.Practice && !s.Incomplete }

// group is the runs of one subject, or of one part of them.
type group struct {
	Subject
	// by has the group's value in each dimension that it was split by.
	by []string
	// tasks are in the order of their names.
	tasks []*task
}

// task is a group's repeats of one task, in all worlds.
type task struct {
	name, scenario string
	runs           []*results.Run
	outcome
	// scores has the runs that have one, as of the latest weighing.
	scores []scoredRun
}

type scoredRun struct {
	run *results.Run
	score.Score
}

// outcome is the scores of a task's repeats under some weights.
type outcome struct {
	scored, passed int
	harmed         bool
	// uplift is floored, as it is in means. net is S, which is not.
	uplift, cost, net score.Fixed
}

func scoreOf(run *results.Run, weights *score.Weights) (score.Score, bool) {
	if run.Status != results.Scored {
		return score.Score{}, false
	}
	return weights.Score(&run.Record)
}

func (t *task) weigh(weights *score.Weights) {
	t.outcome, t.scores = outcome{}, make([]scoredRun, 0, len(t.runs))
	for _, run := range t.runs {
		if s, scored := scoreOf(run, weights); scored {
			t.add(s)
			t.scores = append(t.scores, scoredRun{run, s})
		}
	}
}

func (o *outcome) add(s score.Score) {
	o.scored, o.passed, o.harmed = o.scored+1, o.passed+count(s.Resolved), o.harmed || s.Harmed
	o.uplift, o.cost, o.net = o.uplift+score.Fix(s.Floored), o.cost+score.Fix(s.Cost), o.net+score.Fix(s.Net)
}

// over is the mean of one of the outcome's sums.
func (o outcome) over(sum score.Fixed) average { return average{sum: sum, n: o.scored} }

// mean is what the task adds to its agent's score.
func (o outcome) mean() score.Fixed { return o.over(o.uplift - o.cost).fixed() }

func (o outcome) resolved(weights *score.Weights) bool {
	return o.scored > 0 && !o.harmed && weights.Reaches(o.net, o.scored)
}

// split groups the runs by agent, level and the dimensions, and sorts the groups by level, then by
// the dimensions, then by agent.
func (s *Study) split(by []dimension) []*group {
	type groupKey struct{ agent, level, by string }
	type taskKey struct {
		*group
		scenario, variant string
	}
	var groups []*group
	groupOf, taskOf := map[groupKey]*group{}, map[taskKey]*task{}
	values := make([]string, len(by))
	for _, run := range s.runs {
		for i, dimension := range by {
			values[i] = dimension(run)
		}
		key := groupKey{s.agentName(run), run.Level, strings.Join(values, "\x00")}
		g := groupOf[key]
		if g == nil {
			g = &group{Subject: Subject{Agent: key.agent, Level: key.level, Marks: MarksOf(run)}, by: slices.Clone(values)}
			groups, groupOf[key] = append(groups, g), g
		}
		place := taskKey{g, run.Task.Scenario, run.Task.Variant}
		t := taskOf[place]
		if t == nil {
			t = &task{name: run.Task.Name(), scenario: run.Task.Scenario}
			g.tasks, taskOf[place] = append(g.tasks, t), t
		}
		t.runs = append(t.runs, run)
		g.Marks = g.join(MarksOf(run))
	}
	for _, g := range groups {
		slices.SortFunc(g.tasks, func(a, b *task) int { return cmp.Compare(a.name, b.name) })
		g.weigh(&s.Basis.Weights)
	}
	slices.SortFunc(groups, func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), slices.Compare(a.by, b.by), cmp.Compare(a.Agent, b.Agent))
	})
	return groups
}

func (g *group) weigh(weights *score.Weights) {
	g.Planned, g.Scored = 0, 0
	for _, t := range g.tasks {
		t.weigh(weights)
		g.Planned, g.Scored = g.Planned+len(t.runs), g.Scored+t.scored
	}
	g.Incomplete = g.Scored < g.Planned
}

// under returns copies of the groups, scored with other weights.
func under(groups []*group, weights *score.Weights) []*group {
	copies := make([]*group, len(groups))
	for i, g := range groups {
		copies[i] = &group{Subject: g.Subject, by: g.by}
		for _, t := range g.tasks {
			copies[i].tasks = append(copies[i].tasks, new(*t))
		}
		copies[i].weigh(weights)
	}
	return copies
}

func hasScore(t *task) bool { return t.scored > 0 }

func (g *group) scoredTasks() []*task { return where(g.tasks, hasScore) }

// pick returns those of the named tasks on which the group has a score.
func (g *group) pick(names []string) []*task {
	return where(g.tasks, func(t *task) bool {
		_, named := slices.BinarySearch(names, t.name)
		return named && hasScore(t)
	})
}

// eachScored calls use with every run of the task that has a score.
func (t *task) eachScored(use func(*results.Run, score.Score)) {
	for _, scored := range t.scores {
		use(scored.run, scored.Score)
	}
}

// meanOverTasks averages a measure of scored runs as scores are: over repeats, then over tasks. It
// leaves out the runs for which the measure is false.
func (g *group) meanOverTasks(measure func(*results.Run) (float64, bool)) *float64 {
	var overTasks average
	for _, t := range g.tasks {
		var overRepeats average
		t.eachScored(func(run *results.Run, _ score.Score) {
			if value, known := measure(run); known {
				overRepeats.addFloat(value)
			}
		})
		overTasks.addMean(overRepeats)
	}
	return overTasks.value()
}

func means(tasks []*task) []score.Fixed {
	values := make([]score.Fixed, len(tasks))
	for i, t := range tasks {
		values[i] = t.mean()
	}
	return values
}

// commonTasks returns the sorted names of the tasks that qualify in every group.
func commonTasks(groups []*group, qualifies func(*task) bool) []string {
	var names []string
	seen := map[string]int{}
	for _, g := range groups {
		for _, t := range where(g.tasks, qualifies) {
			if seen[t.name]++; seen[t.name] == len(groups) {
				names = append(names, t.name)
			}
		}
	}
	return names
}

// byLevel cuts sorted groups into those that compete: the same level, and the same part of it.
func byLevel(groups []*group) [][]*group {
	var fields [][]*group
	for i, g := range groups {
		if i == 0 || g.Level != groups[i-1].Level || !slices.Equal(g.by, groups[i-1].by) {
			fields = append(fields, nil)
		}
		fields[len(fields)-1] = append(fields[len(fields)-1], g)
	}
	return fields
}

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// perGroup makes one row for each agent and level, in the order of the scoreboard.
func perGroup[T any](s *Study, row func(*group) T) []T {
	rows := []T{}
	for _, field := range byLevel(s.groups) {
		for _, g := range standings(field) {
			rows = append(rows, row(g))
		}
	}
	return rows
}

// standings puts ranked groups first, then incomplete ones, practice and references, each by score.
func standings(field []*group) []*group {
	tier := func(g *group) int {
		return 8*count(g.Reference) + 4*count(g.Practice) + 2*count(g.Scored == 0) + count(g.Incomplete)
	}
	scores := map[*group]score.Fixed{}
	for _, g := range field {
		if g.Scored > 0 {
			scores[g] = meanOf(means(g.scoredTasks())).fixed()
		}
	}
	return slices.SortedStableFunc(slices.Values(field), func(a, b *group) int {
		return cmp.Or(cmp.Compare(tier(a), tier(b)), cmp.Compare(scores[b], scores[a]))
	})
}
