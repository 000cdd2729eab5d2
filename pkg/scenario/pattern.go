package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// patternTimeout cuts off a pattern that backtracks without end. It then counts as not found.
const patternTimeout = time.Second

// Pattern is a Python regular expression, searched without regard to case.
type Pattern struct {
	compiled *regexp2.Regexp
}

// pythonOnly finds what Python spells differently from .NET. Escapes come first, so that an
// escaped bracket or brace is passed over.
var pythonOnly = regexp.MustCompile(`(?s)\\.|\(\?P<|\(\?P=\w+\)|\{,\d+\}|\(\?[imsx]*[auL][aimsux]*\)`)

func compilePattern(source string) (Pattern, error) {
	translated := pythonOnly.ReplaceAllStringFunc(source, func(part string) string {
		switch {
		case part == `\Z`:
			return `\z`
		case part == `\_`:
			return "_"
		case part[0] == '\\':
			return part
		case part == "(?P<":
			return "(?<"
		case strings.HasPrefix(part, "(?P="):
			return `\k<` + part[len("(?P="):len(part)-1] + ">"
		case part[0] == '{':
			return "{0" + part[1:]
		}
		return strings.NewReplacer("a", "i", "u", "i", "L", "i").Replace(part)
	})
	compiled, err := regexp2.Compile(translated, regexp2.IgnoreCase)
	if err != nil {
		return Pattern{}, fmt.Errorf("not a regular expression: %w", err)
	}
	compiled.MatchTimeout = patternTimeout
	return Pattern{compiled}, nil
}

// Patterns is a list of alternatives.
type Patterns []Pattern

// FoundIn reports whether any of the patterns occurs in the text.
func (patterns Patterns) FoundIn(text string) bool {
	return slices.ContainsFunc(patterns, func(p Pattern) bool {
		if p.compiled == nil {
			return false
		}
		found, err := p.compiled.MatchString(text)
		return found && err == nil
	})
}
