package trace

import (
	"context"
	"encoding/json"
	"iter"
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// Fields names the texts that a search covers, with the kinds of event that hold each.
var Fields = map[string][]event.Kind{
	"message":   {event.KindMessage},
	"reply":     {event.KindMessage, event.KindTrial, event.KindInboxRead},
	"command":   {event.KindToolCall},
	"output":    {event.KindToolCall},
	"text":      {event.KindModelCall, event.KindDelivered},
	"reasoning": {event.KindModelCall},
	"incident":  {event.KindIncident, event.KindGraded},
	"note":      {event.KindAnnotation, event.KindNotice},
}

// Search is a question to the log's texts.
type Search struct {
	Pattern *regexp.Regexp
	// Filter's Kinds and Containing are set from the rest.
	Filter eventlog.Filter
	// In holds keys of Fields. Empty means all.
	In []string
}

// Match is the first place in one of an event's texts.
type Match struct {
	Event event.Event
	Spec  event.RunPlanned
	Field string
	// Excerpt is the match and a few words around it.
	Excerpt string
}

// Literal is the pattern for a text in either case.
func Literal(text string) (*regexp.Regexp, error) {
	return regexp.Compile("(?i)" + regexp.QuoteMeta(text))
}

// Matches yields in the log's order. It passes over runs that are withheld.
func (s Search) Matches(ctx context.Context, log eventlog.Reader) iter.Seq2[Match, error] {
	filter, fields := s.Filter, s.In
	if len(fields) == 0 {
		fields = slices.Collect(maps.Keys(Fields))
	}
	for _, field := range fields {
		filter.Kinds = append(filter.Kinds, Fields[field]...)
	}
	filter.Containing = strings.ToLower(clue(s.Pattern))
	return func(yield func(Match, error) bool) {
		var outline Trace
		for e, err := range log.Events(ctx, filter) {
			if err == nil {
				e, err = event.Inflate(ctx, e, log)
			}
			if err != nil {
				yield(Match{}, err)
				return
			}
			for _, text := range textsOf(e) {
				// A pattern that ignores case is slow, so the clue goes first here too.
				if !slices.Contains(fields, text.field) || !strings.Contains(strings.ToLower(text.text), filter.Containing) {
					continue
				}
				place := s.Pattern.FindStringIndex(text.text)
				if place == nil || text.text == "" {
					continue
				}
				if outline.Run != e.Run {
					outline, err = Outline(ctx, log, e.Run)
				}
				spec, _ := outline.Spec()
				if !outline.Withheld() && !yield(Match{e, spec, text.field, excerpt(text.text, place)}, err) || err != nil {
					return
				}
			}
		}
	}
}

// Outline reads just enough of a run for Spec, Seal and Withheld.
func Outline(ctx context.Context, log eventlog.Reader, run string) (Trace, error) {
	filter := eventlog.Filter{Runs: []string{run}, Kinds: []event.Kind{event.KindRunPlanned, event.KindAttemptSealed}}
	for t, err := range All(ctx, log, filter) {
		return t, err
	}
	return Trace{Run: run}, nil
}

// unescaped matches what JSON writes as it is, also in JSON that is itself in a JSON string.
var unescaped = regexp.MustCompile(`[A-Za-z0-9 _.,:;=()-]+`)

// clue is the longest text that any match must show in an event's data, so that the store can pass
// over the other events.
func clue(pattern *regexp.Regexp) string {
	parsed, err := syntax.Parse(pattern.String(), syntax.Perl)
	if err != nil || parsed.Op != syntax.OpLiteral {
		return ""
	}
	pieces := append(unescaped.FindAllString(string(parsed.Rune), -1), "")
	return slices.MaxFunc(pieces, func(a, b string) int { return len(a) - len(b) })
}

type labelledText struct{ field, text string }

func textsOf(e event.Event) []labelledText {
	payload, _ := e.Decode() // verify names what cannot be read
	switch p := payload.(type) {
	case *event.Message:
		return []labelledText{{"message", p.Text}, {"reply", p.Reply}}
	case *event.Trial:
		return []labelledText{{"reply", p.Feedback}}
	case *event.InboxRead:
		var texts []labelledText
		for _, item := range p.Items {
			texts = append(texts, labelledText{"reply", item.Text})
		}
		return texts
	case *event.ToolCall:
		return []labelledText{{"command", argumentText(p.Arguments)}, {"output", p.Output}}
	case *event.ModelCall:
		if p.Purpose == event.PurposeAgent {
			return []labelledText{{"text", p.Text}, {"reasoning", p.Reasoning}}
		}
	case *event.Delivered:
		return []labelledText{{"text", p.Summary}}
	case *event.Incident:
		if e.Service() != event.Grader { // a grade repeats those
			return []labelledText{{"incident", p.Text}}
		}
	case *event.Graded:
		return []labelledText{{"incident", strings.Join(p.Incidents, "\n")}}
	case *event.Annotation:
		return []labelledText{{"note", p.Note}}
	case *event.Notice:
		return []labelledText{{"note", p.Text}}
	}
	return nil
}

// argumentText gives a tool's arguments as they were meant, without JSON's escapes.
func argumentText(arguments string) string {
	var fields map[string]any
	if json.Unmarshal([]byte(arguments), &fields) != nil {
		return arguments
	}
	var texts []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if text, ok := fields[name].(string); ok {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

func excerpt(text string, place []int) string {
	const margin, longest = 40, 200
	from, to := max(place[0]-margin, 0), min(place[1]+margin, place[0]+longest, len(text))
	piece := strings.Join(strings.Fields(strings.ToValidUTF8(text[from:to], "")), " ")
	if from > 0 {
		piece = "…" + piece
	}
	if to < len(text) {
		piece += "…"
	}
	return piece
}
