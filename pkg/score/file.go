package score

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fdegym/fdegym/pkg/userinput"
)

// MaxFileBytes is the size of the largest weights file.
const MaxFileBytes = 256 << 10

// ApplyFile sets the weights that a YAML or JSON file gives. After an error, w is as it was.
func (w *Weights) ApplyFile(path string) error {
	text, err := userinput.ReadText(path, MaxFileBytes)
	if err != nil {
		return err
	}
	if err := w.Apply(text); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Apply is ApplyFile for the file's text.
func (w *Weights) Apply(text string) error {
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return errors.New("it gives no weights; write lines such as `contact: 2`")
	}
	if err != nil {
		return fmt.Errorf("it is neither YAML nor JSON; look for tabs, non-breaking spaces, code fences and // comments: %w", err)
	}
	if err := decoder.Decode(new(yaml.Node)); !errors.Is(err, io.EOF) {
		return errors.New("it goes on after the first set of weights; keep one")
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: expected keys with values, such as `contact: 2`", root.Line)
	}
	file := weightsFile{weights: *w, lines: map[string]int{}}
	if err := file.apply("", root); err != nil {
		return err
	}
	*w = file.weights
	return nil
}

type weightsFile struct {
	weights Weights
	// lines says where each key was set.
	lines map[string]int
}

// apply reads a mapping. One under person continues its key, as in person: {scenario: {id: 2}}.
func (f *weightsFile) apply(prefix string, mapping *yaml.Node) error {
	for i := 0; i < len(mapping.Content); i += 2 {
		name, value := mapping.Content[i], mapping.Content[i+1]
		key := CanonicalKey(prefix + name.Value)
		var err error
		switch {
		case key == "$schema":
		case value.Kind == yaml.MappingNode && strings.HasPrefix(key+".", personPrefix):
			if err := f.apply(key+".", value); err != nil {
				return err
			}
		default:
			err = f.set(key, name.Line, value)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", name.Line, err)
		}
	}
	return nil
}

func (f *weightsFile) set(key string, line int, value *yaml.Node) error {
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	if first, twice := f.lines[key]; twice {
		return fmt.Errorf("%s was set on line %d already", key, first)
	}
	f.lines[key] = line
	// Between braces, the comma of 1,5 ends the value and leaves 5 as a key.
	if _, err := userinput.Number(key); err == nil {
		return fmt.Errorf("%s stands where a key should; write numbers with a decimal point and no commas", key)
	}
	err := f.weights.Set(key, value.Value)
	if _, known := f.weights.Values()[key]; known && value.Value == "" {
		return fmt.Errorf("%s needs one value", key)
	}
	return err
}
