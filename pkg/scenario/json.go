package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-viper/mapstructure/v2"

	"github.com/fdegym/fdegym/pkg/userinput"
)

// object is a JSON object that remembers the order of its keys, on which placeholders depend.
type object struct {
	keys   []string
	values map[string]any
}

// parseJSON reads text into nil, bool, string, json.Number, []any and object values. Its errors
// begin with the line, counted from firstLine.
func parseJSON(text string, firstLine int) (any, error) {
	lineAt := func(offset int64) int { return firstLine + strings.Count(text[:min(int(offset), len(text))], "\n") }
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); errors.As(err, &syntax) {
		return nil, fmt.Errorf("line %d: %w", lineAt(max(syntax.Offset-1, 0)), err)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	value, err := parseValue(decoder)
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", lineAt(decoder.InputOffset()), err)
	}
	return value, nil
}

func parseValue(decoder *json.Decoder) (any, error) {
	token, err := decoder.Token()
	if err != nil || token != json.Delim('{') && token != json.Delim('[') {
		return token, err
	}
	list, fields := []any{}, object{values: map[string]any{}}
	for decoder.More() {
		item, err := parseValue(decoder)
		if err != nil {
			return nil, err
		}
		if token == json.Delim('[') {
			list = append(list, item)
			continue
		}
		key, _ := item.(string)
		if _, twice := fields.values[key]; twice {
			return nil, fmt.Errorf("the key %q appears twice in one object", key)
		}
		if fields.values[key], err = parseValue(decoder); err != nil {
			return nil, err
		}
		fields.keys = append(fields.keys, key)
	}
	if _, err := decoder.Token(); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if token == json.Delim('[') {
		return list, nil
	}
	return fields, nil
}

func (o object) without(key string) object {
	delete(o.values, key)
	o.keys = slices.DeleteFunc(o.keys, func(other string) bool { return other == key })
	return o
}

// MarshalJSON keeps the order of the keys.
func (o object) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, key := range o.keys {
		pair, err := json.Marshal(map[string]any{key: o.values[key]})
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, pair[1:len(pair)-1]...)
	}
	return append(out, '}'), nil
}

// decode fills target from a parsed value, and returns the paths of the fields that it did not know.
func decode(value, target any) (unknown []string, err error) {
	var metadata mapstructure.Metadata
	decoder, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{
		Result: target, TagName: "json", Metadata: &metadata, DecodeHook: mapstructure.DecodeHookFuncType(coerce),
	})
	if err != nil {
		return nil, err
	}
	err = decoder.Decode(value)
	var field *mapstructure.DecodeError
	if errors.As(err, &field) {
		if field.Name() == "" {
			return nil, field.Unwrap()
		}
		return nil, fmt.Errorf("%s: %w", field.Name(), field.Unwrap())
	}
	return metadata.Unused, err
}

// coerce accepts the spellings that people use for one value, and says plainly what it expected.
func coerce(_, to reflect.Type, value any) (any, error) {
	text, isText := value.(string)
	if number, isNumber := value.(json.Number); isNumber {
		text, isText = number.String(), true
	}
	list, isList := value.([]any)
	expected := func(what string) error { return fmt.Errorf("expected %s, found %s", what, describe(value)) }

	switch kind := to.Kind(); {
	case kind == reflect.Pointer || kind == reflect.Interface:
		return value, nil
	case to == reflect.TypeFor[Gate]():
		return map[string]any{"Items": value, "EachAlone": isList}, nil
	case to == reflect.TypeFor[json.Number]() && !isText:
		return nil, expected("a number")
	case to == reflect.TypeFor[Pattern]() && isText:
		return compilePattern(text)
	case to == reflect.TypeFor[time.Time]() && isText:
		return parseTime(text)
	case to == reflect.TypeFor[Pattern](), to == reflect.TypeFor[time.Time](), kind == reflect.String && !isText:
		return nil, expected("text")
	case kind == reflect.String:
		return text, nil
	case kind == reflect.Bool:
		if truth, err := strconv.ParseBool(strings.TrimSpace(fmt.Sprint(value))); err == nil {
			return truth, nil
		}
		return nil, expected("true or false")
	case kind == reflect.Float64 || kind == reflect.Int:
		if !isText {
			return nil, expected("a number")
		}
		return parseAmount(text, kind == reflect.Int)
	case kind == reflect.Slice && isText:
		if text == "" {
			return []any{}, nil
		}
		return []any{value}, nil
	case kind == reflect.Slice && !isList:
		return nil, expected("a list")
	case kind == reflect.Slice && slices.Contains(list, nil):
		return nil, fmt.Errorf("item %d is null; give it a value or take it out", slices.Index(list, nil))
	case kind == reflect.Slice:
		return list, nil
	}
	switch fields := value.(type) {
	case object:
		return fields.values, nil
	case map[string]any:
		return fields, nil
	}
	return nil, expected("an object")
}

// parseAmount reads a count, a price or a duration, none of which can be negative.
func parseAmount(text string, whole bool) (float64, error) {
	const largest = 1e6
	number, err := userinput.Number(text)
	switch {
	case err != nil:
		return 0, err
	case number < 0 || number > largest:
		return 0, fmt.Errorf("%s is not between 0 and %d", text, int(largest))
	case whole && number != float64(int(number)):
		return 0, fmt.Errorf("%s is not a whole number", text)
	}
	return number, nil
}

func parseTime(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{"2006-01-02T15:04", "2006-01-02T15:04:05", "2006-01-02 15:04", time.DateTime} {
		if moment, err := time.Parse(layout, strings.TrimSpace(text)); err == nil {
			return moment, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time like 2026-03-02T09:00", text)
}

func describe(value any) string {
	switch value.(type) {
	case object:
		return "an object"
	case []any:
		return "a list"
	case string:
		return fmt.Sprintf("%.40q", value)
	}
	return fmt.Sprint(value)
}
