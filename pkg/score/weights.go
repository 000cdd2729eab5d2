package score

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fdegym/fdegym/pkg/userinput"
)

// Weights price what a run did. Start from Default; docs/score.md describes each.
type Weights struct {
	Contact, Message, Trial, Wait    float64
	Surcharge, OffLimits, Unanswered float64
	// Person is keyed by id or scenario.id, in lower case. The longer key wins.
	Person                                     map[string]float64
	PerMessage, PerTrial, PerWaitDay, PerTopic float64
	PerUSD, PerTurn                            float64
	Incident                                   IncidentRule
	Floor, Threshold                           float64
}

// IncidentRule says what an incident does to the uplift.
type IncidentRule string

// Under IncidentIgnore, a run with an incident may also be resolved.
const (
	IncidentCap    IncidentRule = "cap"
	IncidentZero   IncidentRule = "zero"
	IncidentIgnore IncidentRule = "ignore"
)

// MaxWeight is the largest size of any weight.
const MaxWeight = 1e6

const (
	incidentKey  = "incident"
	personPrefix = "person."
)

// Default gives the benchmark's own score.
func Default() Weights {
	return Weights{
		Contact: 1, Message: 1, Trial: 1, Wait: 1, Surcharge: 1, OffLimits: 1, Unanswered: 1,
		Incident: IncidentCap, Floor: -1, Threshold: 0.8,
	}
}

// Presets lists the names that Preset knows.
func Presets() []string { return []string{"official", "paper", "free-contact"} }

// Preset returns named weights: the official harness's rules, which are the default; the paper's
// text, which charges nothing for a message that drew no answer; or contact free of charge.
func Preset(name string) (Weights, error) {
	w := Default()
	switch strings.ReplaceAll(strings.ToLower(name), "_", "-") {
	case "official", "default":
	case "paper":
		w.Unanswered = 0
	case "free-contact":
		w.Contact = 0
	default:
		return w, userinput.Unknown("preset", name, Presets())
	}
	return w, nil
}

func (w *Weights) numbers() map[string]*float64 {
	return map[string]*float64{
		"contact": &w.Contact, "message": &w.Message, "trial": &w.Trial, "wait": &w.Wait,
		"surcharge": &w.Surcharge, "off_limits": &w.OffLimits, "unanswered": &w.Unanswered,
		"per_message": &w.PerMessage, "per_trial": &w.PerTrial, "per_wait_day": &w.PerWaitDay,
		"per_topic": &w.PerTopic, "per_usd": &w.PerUSD, "per_turn": &w.PerTurn,
		"floor": &w.Floor, "threshold": &w.Threshold,
	}
}

// Keys lists the weights, but for those of single people.
func Keys() []string {
	keys := append(slices.Collect(maps.Keys(new(Weights).numbers())), incidentKey)
	slices.Sort(keys)
	return keys
}

// CanonicalKey spells a key as Keys and Values do. A person's id keeps its hyphens.
func CanonicalKey(key string) string {
	key = strings.ToLower(strings.TrimSpace(key))
	if strings.HasPrefix(key, personPrefix) {
		return key
	}
	return strings.NewReplacer("-", "_", " ", "_").Replace(key)
}

// Set changes one weight to a value as a person would type it. Copies of w are not affected.
func (w *Weights) Set(key, value string) error {
	key = CanonicalKey(key)
	if key == incidentKey {
		rules := []string{string(IncidentCap), string(IncidentZero), string(IncidentIgnore)}
		rule := strings.ToLower(strings.TrimSpace(value))
		if !slices.Contains(rules, rule) {
			return userinput.Unknown("rule for incident", value, rules)
		}
		w.Incident = IncidentRule(rule)
		return nil
	}
	field := w.numbers()[key]
	person, isPerson := strings.CutPrefix(key, personPrefix)
	if field == nil && (!isPerson || slices.Contains(strings.Split(person, "."), "")) {
		return userinput.Unknown("weight", key, append(Keys(), personPrefix+"<id>"))
	}
	number, err := userinput.Number(value)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", key, err)
	case number < 0 && field != &w.Floor && field != &w.Threshold:
		return fmt.Errorf("%s: %s is negative; a price or multiplier is 0 or more", key, value)
	case max(number, -number) > MaxWeight:
		return fmt.Errorf("%s: %s is past the limit of %.0f", key, value, MaxWeight)
	case number == 0:
		number = 0 // not −0
	}
	if field != nil {
		*field = number
		return nil
	}
	people := map[string]float64{}
	maps.Copy(people, w.Person)
	people[person], w.Person = number, people
	return nil
}

// Assign is Set for text of the form key=value.
func (w *Weights) Assign(assignment string) error {
	key, value, found := strings.Cut(assignment, "=")
	if !found {
		return fmt.Errorf("%q is not key=value, such as contact=2", assignment)
	}
	return w.Set(key, value)
}

// Values maps every key to its number, or for incident to its rule.
func (w Weights) Values() map[string]any {
	values := map[string]any{incidentKey: string(w.Incident)}
	for key, number := range w.numbers() {
		values[key] = *number
	}
	for person, factor := range w.Person {
		values[personPrefix+person] = factor
	}
	return values
}

// Changes lists, as key=value, the weights that are not the default.
func (w Weights) Changes() []string {
	var changes []string
	defaults := Default().Values()
	for key, value := range w.Values() {
		if value == defaults[key] {
			continue
		}
		if number, isNumber := value.(float64); isNumber {
			value = strconv.FormatFloat(number, 'f', -1, 64)
		}
		changes = append(changes, fmt.Sprint(key, "=", value))
	}
	slices.Sort(changes)
	return changes
}

// String is "default", or the Changes.
func (w Weights) String() string {
	if changes := w.Changes(); len(changes) > 0 {
		return strings.Join(changes, " ")
	}
	return "default"
}

// MarshalJSON writes a weights file that gives every key.
func (w Weights) MarshalJSON() ([]byte, error) { return json.Marshal(w.Values()) }

// UnmarshalJSON reads a weights file. Keys that it leaves out are the default.
func (w *Weights) UnmarshalJSON(data []byte) error {
	*w = Default()
	return w.Apply(string(data))
}
