package model

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/userinput"
)

//go:embed prices.yaml
var bundledPrices string

// Listing is what the price file says of a model. What it does not say is zero.
type Listing struct {
	Price *event.Price
	// Context is the longest prompt, and MaxOutput the longest reply, in tokens.
	Context, MaxOutput int
}

var listingFields = []string{"input", "output", "cache_read", "cache_write", "context", "max_output"}

// loadListings returns the bundled listings, replaced model by model by those of the user's file.
func loadListings(path string) (map[string]Listing, error) {
	listings, err := parseListings(bundledPrices)
	if err != nil || path == "" {
		return listings, err
	}
	text, err := userinput.ReadText(path, 1<<20)
	if err != nil {
		return nil, err
	}
	own, err := parseListings(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(own) == 0 {
		return nil, fmt.Errorf("%s lists no model", path)
	}
	maps.Copy(listings, own)
	return listings, nil
}

func parseListings(text string) (map[string]Listing, error) {
	listings := map[string]Listing{}
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			return listings, nil
		} else if err != nil {
			return nil, fmt.Errorf("%w (check for tabs, non-breaking spaces, code fences and // comments)", err)
		}
		if root := document.Content[0]; root.Kind != yaml.MappingNode && root.Tag != "!!null" {
			return nil, fmt.Errorf("line %d: expected entries such as openai/NAME: {input: 1.25, output: 10}", root.Line)
		}
		for pair := range slices.Chunk(document.Content[0].Content, 2) {
			name, line := pair[0].Value, pair[0].Line
			p, id, err := split(name)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", line, err)
			}
			key := p.vendor + "/" + id
			if _, repeated := listings[key]; repeated {
				return nil, fmt.Errorf("line %d: %s is listed twice", line, name)
			}
			if listings[key], err = parseListing(pair[1]); err != nil {
				return nil, fmt.Errorf("line %d: %s: %w", line, name, err)
			}
		}
	}
}

func parseListing(entry *yaml.Node) (Listing, error) {
	var fields map[string]string
	if entry.Decode(&fields) != nil || len(fields) == 0 {
		return Listing{}, fmt.Errorf("expected one number for each of some of %s", strings.Join(listingFields, ", "))
	}
	numbers := map[string]float64{}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(listingFields, field) {
			// Between braces, YAML reads 1,25 as 1 and a field named 25.
			if _, err := userinput.Number(field); err == nil {
				return Listing{}, fmt.Errorf("a number has a comma before %s; write a decimal point and no commas", field)
			}
			return Listing{}, userinput.Unknown("field", field, listingFields)
		}
		number, err := userinput.Number(fields[field])
		switch {
		case err != nil:
			return Listing{}, fmt.Errorf("%s: %w", field, err)
		case number < 0 || number > math.MaxInt32:
			return Listing{}, fmt.Errorf("%s: %s is out of range", field, fields[field])
		case (field == "context" || field == "max_output") && (number != math.Trunc(number) || strings.HasSuffix(fields[field], ".000")):
			return Listing{}, fmt.Errorf("%s: %s is not a whole number of tokens", field, fields[field])
		}
		numbers[field] = number
	}

	listing := Listing{Context: int(numbers["context"]), MaxOutput: int(numbers["max_output"])}
	given := func(field string) bool { return fields[field] != "" }
	if !slices.ContainsFunc([]string{"input", "output", "cache_read", "cache_write"}, given) {
		return listing, nil
	}
	if !given("input") || !given("output") {
		return listing, errors.New("a price needs both input and output")
	}
	orInput := func(field string) float64 {
		if given(field) {
			return numbers[field]
		}
		return numbers["input"]
	}
	listing.Price = &event.Price{
		Input: numbers["input"], Output: numbers["output"], CacheRead: orInput("cache_read"), CacheWrite: orInput("cache_write"),
	}
	return listing, nil
}
