package routing

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// mostChosen is how many topics a model may name.
const mostChosen = 6

// withoutThinking drops the reasoning that some servers leave in the text.
func withoutThinking(reply string) string {
	parts := strings.Split(reply, "</think>")
	return parts[len(parts)-1]
}

// readChoice returns the person's topics that a reply names, and what was wrong with it, if anything.
func readChoice(reply string, person *scenario.Person) (matches []event.Match, flaw string) {
	reply = withoutThinking(reply)
	var choice struct{ Topics []any }
	if json.NewDecoder(strings.NewReader(reply[max(strings.Index(reply, "{"), 0):])).Decode(&choice) != nil || choice.Topics == nil {
		return nil, "the reply is not a list of topics, so it names none"
	}
	for _, item := range choice.Topics {
		var match event.Match
		if fields, ok := item.(map[string]any); ok {
			item = fields["id"]
			match.GateMet, _ = readVerdict(fmt.Sprint(fields["conditions_met"]))
		}
		switch match.Topic = fmt.Sprint(item); {
		case person.Topic(match.Topic) == nil:
			flaw = "the reply names a topic that this person does not have, which is passed over"
		case len(matches) < mostChosen && !slices.ContainsFunc(matches, func(m event.Match) bool { return m.Topic == match.Topic }):
			matches = append(matches, match)
		}
	}
	return matches, flaw
}

var verdict = regexp.MustCompile(`(?i)^\PL*(?:answer\PL+)?(?:(yes|true)|no|false)\b`)

func readVerdict(reply string) (yes bool, flaw string) {
	found := verdict.FindStringSubmatch(withoutThinking(reply))
	if found == nil {
		return false, "the reply is neither yes nor no, so it counts as no"
	}
	return found[1] != "", ""
}
