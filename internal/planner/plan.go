package planner

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/routing"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// Plan is a submission with all that it refers to.
type Plan struct {
	// ID is new for each plan, and Experiment is the name that it is reported under.
	ID, Experiment string
	event.PlanSubmitted
	// Warnings are for the user, before the plan starts.
	Warnings []string

	blobs map[string][]byte
	// earlier holds the blobs of the plans that this one continues.
	earlier event.BlobReader
}

func newPlan(experiment string) *Plan {
	const idLength = 8
	id := strings.ToLower(rand.Text()[:idLength])
	return &Plan{ID: id, Experiment: cmp.Or(experiment, time.Now().Format("2006-01-02-")+id), blobs: map[string][]byte{}}
}

// Blob implements event.BlobReader.
func (p *Plan) Blob(ctx context.Context, hash string) ([]byte, error) {
	if p.FromLog(hash) {
		return p.earlier.Blob(ctx, hash)
	}
	return p.blobs[hash], nil
}

// FromLog reports whether one of the plan's blobs is an earlier plan's.
func (p *Plan) FromLog(hash string) bool {
	_, own := p.blobs[hash]
	return !own
}

func (p *Plan) addBlob(content []byte) string {
	hash := event.Hash(content)
	p.blobs[hash] = content
	return hash
}

func (p *Plan) warn(format string, values ...any) {
	if warning := fmt.Sprintf(format, values...); !slices.Contains(p.Warnings, warning) {
		p.Warnings = append(p.Warnings, warning)
	}
}

// New checks a request against the catalog, and freezes it. Every error is the user's to mend.
func New(request Request, catalog *scenario.Catalog, models *model.Registry) (*Plan, error) {
	request, err := request.settled()
	if err != nil {
		return nil, err
	}
	p := newPlan(request.Name)
	p.PlanSubmitted = event.PlanSubmitted{
		WorldSeeds: request.WorldSeeds, Repeats: request.Repeats, Conditions: request.Conditions,
		Parallel: request.Parallel, BudgetUSD: request.BudgetUSD,
	}
	for _, name := range []string{request.RouterModel, request.CaseModel} {
		if _, err := models.Freeze(event.Agent{Model: name}); err != nil {
			return nil, err
		}
	}
	if err := p.addAgents(request, models); err != nil {
		return nil, err
	}
	tasks, err := catalog.Select(request.Tasks)
	if err != nil {
		return nil, err
	}
	if request.Limit > 0 {
		tasks = tasks[:min(request.Limit, len(tasks))]
	}
	refs := newTaskRefs(p, catalog)
	for _, task := range tasks {
		if err := p.addTask(task, request.Levels, refs); err != nil {
			return nil, err
		}
	}
	switch size := float64(len(p.Agents)) * float64(len(p.Tasks)) * float64(len(p.WorldSeeds)) * float64(p.Repeats); {
	case size == 0:
		return nil, fmt.Errorf("none of the tasks has a brief at %s", strings.Join(request.Levels, " or "))
	case size > maxRuns || p.Size() > maxRuns:
		return nil, fmt.Errorf("the plan has more than the limit of %d runs; split it", maxRuns)
	}
	return p, nil
}

func (p *Plan) addAgents(request Request, models *model.Registry) error {
	if len(request.Agents) == 0 {
		return errors.New("no agent is given; pass -m provider/name, or -a with one of: " + strings.Join(agentForms, ", "))
	}
	for _, asked := range request.Agents {
		agent, err := p.freeze(asked, request.Limits, models)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(p.Agents, func(other event.Agent) bool { return other.Label == agent.Label }) {
			return fmt.Errorf("two agents have the label %q; give each once, or label them in a plan file", agent.Label)
		}
		if agent.Model != "" && agent.Price == nil && !models.CanLimitSpend(agent.Model) && (agent.Limits.USD > 0 || p.BudgetUSD > 0) {
			p.warn("the price of %s is unknown, so no dollar limit or budget can be enforced for it; docs/models.md says how to give one", agent.Model)
		}
		p.Agents = append(p.Agents, agent)
	}
	return nil
}

func (p *Plan) addTask(task *scenario.Task, levels []string, refs *taskRefs) error {
	s := task.Scenario
	planned := event.PlannedTask{}
	for _, level := range levels {
		if slices.Contains(s.Levels, level) {
			planned.Levels = append(planned.Levels, level)
		} else {
			p.warn("%s has no %s brief, and is left out at that level", s.ID, level)
		}
	}
	if len(planned.Levels) == 0 {
		return nil
	}
	for _, agent := range p.Agents {
		if err := checkFits(agent, task); err != nil {
			return err
		}
	}
	router := routing.Name(task.Cast, p.RouterModel)
	if gates := routing.NeedsModel(task.Cast); len(gates) > 0 && router == routing.NameOffline {
		if p.Agents[0].Kind == event.AgentOutside {
			gates = []string{"not named, since the agent may read this"}
		}
		p.warn("%s has gates that only a model can judge (%s); without --router-model nobody passes them", s.ID, strings.Join(gates, ", "))
	}
	if s.Engagement.Gateway && p.CaseModel == "" && slices.ContainsFunc(p.Agents, mayUseGateway) {
		p.warn("%s offers a company LLM gateway; without --case-model its calls fail", s.ID)
	}
	var err error
	planned.Task, err = refs.of(task)
	p.Tasks = append(p.Tasks, planned)
	return err
}

func mayUseGateway(agent event.Agent) bool {
	return !agent.IsReference() && agent.Kind != event.AgentIdle && agent.Kind != event.AgentPest
}

// Specs lists what each of the plan's runs is, by its id.
func (p *Plan) Specs() map[string]event.RunPlanned {
	specs := maps.Collect(p.Runs(p.ID))
	for _, left := range p.Continues {
		specs[left.Run] = left.Spec
	}
	return specs
}

// Needs lists the models and kinds of sandbox that the plan's work calls for.
func (p *Plan) Needs() (models, sandboxes []string) {
	add := func(conditions event.Conditions, agents ...event.Agent) {
		models, sandboxes = append(models, conditions.CaseModel), append(sandboxes, conditions.Sandbox)
		for _, agent := range agents {
			models = append(models, agent.Model, conditions.RouterModel)
		}
	}
	if len(p.Agents) > 0 {
		add(p.Conditions, p.Agents...)
	}
	for _, left := range p.Continues {
		if left.Seal != nil {
			add(left.Spec.Conditions)
		} else {
			add(left.Spec.Conditions, left.Spec.Agent)
		}
	}
	slices.Sort(models)
	slices.Sort(sandboxes)
	return slices.DeleteFunc(slices.Compact(models), func(name string) bool { return name == "" }), slices.Compact(sandboxes)
}
