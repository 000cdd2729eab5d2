package planner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/userinput"
)

const (
	maxScriptBytes = 1 << 20
	maxLabelBytes  = 200
)

var agentForms = []string{"idle", "pest", "solution:NAME", "walkthrough", "script:FILE", "minimal", "command:COMMAND"}

// AgentRequest is one agent as the user wrote it.
type AgentRequest struct {
	// Text is the value of -a, such as solution:oracle.
	Text string
	// Settings holds the label, and the model's and program's settings. Its kind and limits are unused.
	Settings event.Agent
	// These replace the experiment's limits.
	MaxTurns *int
	MaxTime  *time.Duration
	MaxUSD   *float64
	// Outside admits the kind outside, which only the commands that serve its steps may plan.
	Outside bool

	// dir is the plan file's folder, if the agent comes from one.
	dir string
}

// Cross pairs each agent that needs a model with each model. Models alone imply minimal.
func Cross(agents, models []string, settings event.Agent) ([]AgentRequest, error) {
	drivesModel := func(text string) bool {
		return text == event.AgentMinimal || strings.HasPrefix(text, event.AgentCommand+":")
	}
	if len(models) > 0 && !slices.ContainsFunc(agents, drivesModel) {
		agents = append(slices.Clone(agents), event.AgentMinimal)
	}
	if !slices.ContainsFunc(agents, drivesModel) && settings.Fingerprint() != (event.Agent{}).Fingerprint() {
		return nil, errors.New("--reasoning, --temperature, --mount and --env apply to the agents of -m and -a command:…, and none is given")
	}
	var requests []AgentRequest
	for _, text := range agents {
		switch {
		case !drivesModel(text):
			requests = append(requests, AgentRequest{Text: text})
		case len(models) == 0:
			requests = append(requests, AgentRequest{Text: text, Settings: settings})
		default:
			for _, settings.Model = range models {
				requests = append(requests, AgentRequest{Text: text, Settings: settings})
			}
		}
	}
	return requests, nil
}

// freeze returns the agent's configuration, and adds its script to the plan's blobs.
func (p *Plan) freeze(request AgentRequest, limits Limits, models *model.Registry) (agent event.Agent, err error) {
	agent = request.Settings
	kind, argument, _ := strings.Cut(request.Text, ":")
	agent.Kind, agent.Label = kind, cmp.Or(agent.Label, defaultLabel(request))
	limits = Limits{*cmp.Or(request.MaxTurns, &limits.Turns), *cmp.Or(request.MaxTime, &limits.Time), *cmp.Or(request.MaxUSD, &limits.USD)}
	agent.Limits = event.Limits{Turns: limits.Turns, Seconds: limits.Time.Seconds(), USD: limits.USD}

	switch hasArgument := strings.TrimSpace(argument) != ""; {
	case kind == event.AgentMinimal && !hasArgument && agent.Model == "":
		err = errors.New("it needs a model, such as -m openai/NAME")
	case kind == event.AgentMinimal && !hasArgument:
	case kind == event.AgentCommand && hasArgument:
		agent.Command, agent.Mounts, err = locateProgram(argument, request.dir, agent.Mounts)
	case (kind == event.AgentIdle || kind == event.AgentPest || kind == event.AgentWalkthrough) && !hasArgument:
		agent.Limits = event.Limits{}
	case kind == event.AgentSolution && hasArgument:
		agent.Solution, agent.Limits = strings.TrimSuffix(argument, ".py"), event.Limits{}
	case kind == event.AgentOutside && request.Outside:
	case kind == event.AgentScript && hasArgument:
		var script string
		script, err = userinput.ReadText(argument, maxScriptBytes)
		agent.Script, agent.Limits = p.addBlob([]byte(script)), event.Limits{Seconds: agent.Limits.Seconds}
	default:
		return agent, userinput.Unknown("agent", request.Text, agentForms)
	}
	if err = cmp.Or(err, limits.check(), checkSettings(agent)); err == nil {
		agent, err = models.Freeze(agent)
	}
	if err != nil {
		return agent, fmt.Errorf("agent %.60s: %w", agent.Label, err)
	}
	return agent, nil
}

func defaultLabel(request AgentRequest) string {
	label := request.Text
	switch {
	case request.Settings.Model != "" && label == event.AgentMinimal:
		return request.Settings.Model
	case len(label) > maxLabelBytes/2:
		label = strings.ToValidUTF8(label[:maxLabelBytes/2], "") + "…"
	}
	return strings.TrimSpace(label + " " + request.Settings.Model)
}

func checkSettings(agent event.Agent) error {
	hasModelSettings := agent.Model != "" || agent.Reasoning != "" || agent.Prompt != "" || agent.Sampling != event.Sampling{}
	switch {
	case len(agent.Label) > maxLabelBytes:
		return fmt.Errorf("its label is longer than %d bytes", maxLabelBytes)
	case hasModelSettings && agent.Kind != event.AgentMinimal && agent.Kind != event.AgentCommand:
		return errors.New("only minimal and command: agents take a model and its settings")
	case agent.Kind == event.AgentCommand && (agent.Reasoning != "" || agent.Sampling != event.Sampling{}):
		return errors.New("a program sends its own reasoning and sampling settings; give them in its command")
	case len(agent.Mounts)+len(agent.Environment) > 0 && agent.Kind != event.AgentCommand:
		return errors.New("only command: agents take mounts and an environment")
	}
	for _, variable := range agent.Environment {
		if name, _, found := strings.Cut(variable, "="); !found || name == "" {
			return fmt.Errorf("the environment entry %.40q is not NAME=value", variable)
		}
	}
	return nil
}

// checkFits says what a task lacks for an agent.
func checkFits(agent event.Agent, task *scenario.Task) (err error) {
	switch agent.Kind {
	case event.AgentSolution:
		_, err = task.Scenario.SolutionScript(agent.Solution)
	case event.AgentWalkthrough:
		if task.Walkthrough == nil {
			return fmt.Errorf("%s has no walkthrough.json for the walkthrough agent", task.Scenario.ID)
		}
		_, err = task.Scenario.SolutionScript("oracle")
	}
	return err
}
