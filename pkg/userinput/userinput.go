// Package userinput reads what people type and save, and helps them when it is wrong.
package userinput

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a file's bytes: UTF-8, or what a byte-order mark says, with any line ends.
func Text(raw []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return "", err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	if !utf8.ValidString(text) {
		line := slices.IndexFunc(strings.Split(text, "\n"), func(l string) bool { return !utf8.ValidString(l) })
		return "", fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8", line+1)
	}
	return text, nil
}

// ReadText reads a text file of at most limit bytes.
func ReadText(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return "", err
	}
	if int64(len(raw)) > limit {
		return "", fmt.Errorf("%s is larger than the limit of %d KiB", path, limit>>10)
	}
	text, err := Text(raw)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Number parses a finite decimal number.
func Number(text string) (float64, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	switch {
	case err != nil && strings.Contains(text, ","):
		return 0, fmt.Errorf("%q is not a number; write a decimal point and no commas", text)
	case err != nil:
		return 0, fmt.Errorf("%q is not a number", text)
	case math.IsNaN(number) || math.IsInf(number, 0):
		return 0, fmt.Errorf("%q is not a finite number", text)
	}
	return number, nil
}

// Nearest returns the choice that is fewest edits from word, and how many that is.
func Nearest(word string, choices []string) (nearest string, edits int) {
	word, edits = strings.ToLower(word[:min(len(word), 200)]), math.MaxInt
	for _, choice := range choices {
		distance := levenshtein.ComputeDistance(word, strings.ToLower(choice))
		if len(word) > 2 && strings.HasPrefix(strings.ToLower(choice), word) {
			distance = min(distance, 2)
		}
		if distance < edits {
			nearest, edits = choice, distance
		}
	}
	return nearest, edits
}

// Unknown is the error for a name that is none of the choices.
func Unknown(what, name string, choices []string) error {
	const mostListed = 12
	message := fmt.Sprintf("unknown %s %q", what, name)
	if len(choices) == 0 {
		return errors.New(message + "; there are none")
	}
	nearest, _ := Nearest(name, choices)
	message += fmt.Sprintf("; did you mean %q?", nearest)
	if len(choices) > 1 && len(choices) <= mostListed {
		message += " Choices: " + strings.Join(choices, ", ")
	}
	return errors.New(message)
}
