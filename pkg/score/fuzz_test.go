package score_test

import (
	"encoding/json"
	"maps"
	"math"
	"testing"

	"github.com/fdegym/fdegym/pkg/score"
)

// A file is refused and changes nothing, or it gives weights that can score and be saved.
func FuzzWeightsFile(f *testing.F) {
	for _, seed := range []string{
		"contact: 2\nincident: zero\n", `{"$schema": "w.json", "floor": -0.5, "per_usd": 1e6}`, "Off-Limits: '0.5' # half\n",
		"person:\n  dock: {ops: 2}\n  cfo: &dear 3\nwait: *dear\n", "person.ana: 0\ntrial: -1\n", "{contact: 1,5}", "a: 1\n---\nb: 2", "",
	} {
		f.Add(seed)
	}
	record := &score.Record{
		Scenario: "dock", KPI: 3, Reference: 4, USD: new(2.5), Turns: new(9),
		Contacts: []score.Contact{{Person: "ops", Topics: 2, Base: 0.1, Excess: 0.2}, {Kind: score.Trial, Base: 0.1}, {Kind: score.Wait, Days: 2}},
	}
	f.Fuzz(func(t *testing.T, text string) {
		weights := score.Default()
		weights.Person = map[string]float64{"ana": 2}
		before := weights.Values()
		if err := weights.Apply(text); err != nil {
			if !maps.Equal(weights.Values(), before) {
				t.Fatalf("a refused file left %v", weights)
			}
			return
		}
		if s, known := weights.Score(record); !known || s.Cost < 0 || math.IsNaN(s.Net) || math.IsInf(s.Net, 0) {
			t.Errorf("%v gives %+v", weights, s)
		}
		var again score.Weights
		saved, err := json.Marshal(weights)
		if err == nil {
			err = json.Unmarshal(saved, &again)
		}
		if err != nil || !maps.Equal(again.Values(), weights.Values()) {
			t.Errorf("%s is read back as %v (%v)", saved, again, err)
		}
	})
}
