package scenario

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

// Our reader, which keeps the order of keys, agrees with the standard one but for repeated keys.
func FuzzOrderedJSON(f *testing.F) {
	for _, seed := range []string{`{"b": [1.0, -0, 1e999, null], "a": {"": "\ud83d"}}`, `{"a": 1, "a": 2}`, "[1,\n]", "{} {}", "true", ""} {
		f.Add(seed)
	}
	standard := func(t *testing.T, text string) (value any) {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&value); err != nil {
			t.Fatal(err)
		}
		return value
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := parseJSON(text, 1)
		if valid := json.Valid([]byte(text)); err != nil {
			if !strings.HasPrefix(err.Error(), "line ") || valid && !strings.Contains(err.Error(), "appears twice") {
				t.Fatal(err)
			}
			return
		} else if !valid {
			t.Fatalf("it is not JSON, and was read as %v", parsed)
		}
		written, err := json.Marshal(parsed)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := parseJSON(string(written), 1); err != nil || !reflect.DeepEqual(again, parsed) {
			t.Errorf("%s is read back as %v (%v)", written, again, err)
		}
		if !reflect.DeepEqual(standard(t, string(written)), standard(t, text)) {
			t.Errorf("it was read as %s", written)
		}
	})
}
