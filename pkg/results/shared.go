package results

import (
	"fmt"

	"github.com/segmentio/encoding/json"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/score"
)

// shared holds one copy of what many runs repeat.
type shared struct {
	words  map[string]string
	tasks  map[string]*event.Task
	agents map[agentKey]*Agent
	// parsedAgents saves decoding and hashing an agent for each of its runs.
	parsedAgents map[agentKey]*Agent
	contacts     slab[score.Contact]
	grades       slab[Grade]
	runs         slab[Run]
}

type agentKey struct {
	text       string
	conditions event.Conditions
}

func newShared() *shared {
	return &shared{
		words: map[string]string{}, tasks: map[string]*event.Task{},
		agents: map[agentKey]*Agent{}, parsedAgents: map[agentKey]*Agent{},
	}
}

func (s *shared) word(word string) string {
	if held, found := s.words[word]; found {
		return held
	}
	s.words[word] = word
	return word
}

func (s *shared) parseTask(raw []byte) (*event.Task, error) {
	if task := s.tasks[string(raw)]; task != nil {
		return task, nil
	}
	task := new(event.Task)
	if err := json.Unmarshal(raw, task); err != nil {
		return nil, err
	}
	s.tasks[string(raw)] = task
	return task, nil
}

func (s *shared) parseAgent(raw []byte, conditions event.Conditions) (*Agent, error) {
	key := agentKey{string(raw), conditions}
	if s.parsedAgents[key] == nil {
		var agent event.Agent
		if err := json.Unmarshal(raw, &agent); err != nil {
			return nil, err
		}
		s.parsedAgents[key] = s.agent(agent, conditions)
	}
	return s.parsedAgents[key], nil
}

func (s *shared) agent(agent event.Agent, conditions event.Conditions) *Agent {
	fingerprint := agent.Fingerprint()
	key := agentKey{fingerprint + agent.Label, conditions}
	if s.agents[key] == nil {
		encoded, _ := event.Marshal(conditions) // strings always encode
		config := event.Hash(append(encoded, fingerprint...))[:8]
		s.agents[key] = &Agent{Agent: agent, Conditions: conditions, Config: config, Name: agent.Label}
	}
	return s.agents[key]
}

func (s *shared) nameAgents() {
	configs := map[string]int{}
	for _, agent := range s.agents {
		configs[agent.Label]++
	}
	for _, agent := range s.agents {
		if configs[agent.Label] > 1 {
			agent.Name += "#" + agent.Config
		}
	}
}

// decode reads the fields that target has. Most of a load is spent here, hence the faster library.
func decode(e event.Event, target any) error {
	if e.V > event.SchemaVersion {
		return fmt.Errorf("event %s needs a newer fdegym", e.ID())
	}
	if _, err := json.Parse(e.Data, target, json.DontMatchCaseInsensitiveStructFields|json.DontCopyRawMessage); err != nil {
		return fmt.Errorf("event %s (%s) cannot be read; see fdegym verify", e.ID(), e.Kind)
	}
	return nil
}
