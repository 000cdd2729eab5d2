package scenario

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/userinput"
)

var placeholder = regexp.MustCompile(`\{\{([\pL_][\pL\pN_]*)\}\}`)

// fill replaces each {{key}} in the order of the parameters, so a value may name a later one.
func fill(text string, params object, insideJSON bool) (string, error) {
	for _, key := range params.keys {
		mark := "{{" + key + "}}"
		count := strings.Count(text, mark)
		if count == 0 {
			continue
		}
		value := pythonStr(params.values[key])
		if insideJSON {
			quoted, err := event.Marshal(value)
			if err != nil {
				return "", err
			}
			value = string(quoted[1 : len(quoted)-1])
		}
		if len(text)+count*len(value) > maxDefinitionBytes {
			return "", fmt.Errorf("filling in %s makes it larger than the limit of %d MiB", mark, maxDefinitionBytes>>20)
		}
		text = strings.ReplaceAll(text, mark, value)
	}
	left := placeholder.FindStringSubmatchIndex(text)
	if left == nil || len(params.keys) == 0 {
		return text, nil
	}
	line := 1 + strings.Count(text[:left[0]], "\n")
	return "", fmt.Errorf("line %d: %w", line, userinput.Unknown("placeholder", text[left[2]:left[3]], params.keys))
}

// pythonStr spells a JSON value as Python's str does.
func pythonStr(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return pythonRepr(value)
}

func pythonRepr(value any) string {
	var parts []string
	switch value := value.(type) {
	case bool:
		if value {
			return "True"
		}
		return "False"
	case json.Number:
		return pythonNumber(value)
	case string:
		return pythonQuote(value)
	case []any:
		for _, item := range value {
			parts = append(parts, pythonRepr(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case object:
		for _, key := range value.keys {
			parts = append(parts, pythonQuote(key)+": "+pythonRepr(value.values[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "None"
}

func pythonNumber(number json.Number) string {
	if number == "-0" {
		return "0"
	}
	if !strings.ContainsAny(number.String(), ".eE") {
		return number.String()
	}
	float, _ := number.Float64()
	if size := math.Abs(float); size != 0 && (size < 1e-4 || size >= 1e16) {
		return strings.NewReplacer("+Inf", "inf", "Inf", "inf").Replace(strconv.FormatFloat(float, 'e', -1, 64))
	}
	text := strconv.FormatFloat(float, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func pythonQuote(text string) string {
	quote := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	var out strings.Builder
	out.WriteRune(quote)
	for _, r := range text {
		switch {
		case r == quote || r == '\\':
			out.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			out.WriteRune(r)
		case r <= 0xff && r != '\n' && r != '\r' && r != '\t':
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	out.WriteRune(quote)
	return out.String()
}
