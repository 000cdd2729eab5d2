package official

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/score"
)

// A run's folder is refused, or gives events that verify, can be exported, and have a finite score.
func FuzzRunFolder(f *testing.F) {
	const (
		meta   = `{"engagement": "yard", "level": "L3", "variant": "peak"}`
		result = `{"kpi": 68, "kpi_baseline": 100, "kpi_oracle": 60, "incidents": [{"what": "lost data"}], "detail": {"ratio": NaN}, "rep": 1,
			"agent": {"slug": "gpt", "model": "openai/gpt", "turns": 30, "usd": 1.5, "seconds": 600, "prompt_tokens": 9000}}`
		asks = `{"ts": 1767600000.5, "at": "2026-01-05T09:00", "to": "ops", "question": "Why?", "topics": ["cause"], "n_asked": 1, "cost": 0.01}
{"ts": 20, "to": "wait", "question": "2d", "cost": 0.02}
{"to": "pilot", "cost": 0.03, "pilot": {"late": -Infinity}}`
		steps = `{"t": 1767599990, "kind": "tool"}` + "\nnot JSON\n"
	)
	f.Add(result, asks, steps)
	f.Add(`{"kpi": 1, "kpi_baseline": 0, "kpi_oracle": 2, "uplift_net": 0.4}`, `{"to": "ceo", "topics": ["off_limits"], "cost": 0.1}`, "")
	f.Add(`{"kpi": 1e308, "kpi_baseline": -1e308, "kpi_oracle": 1e-308, "agent": {"seconds": 1e300}}`, "", "")
	f.Add(result, `{"to": "ops", "cost": 1e300}`, "")
	f.Add(strings.Replace(result, "1.5", "1e300", 1), "", "")
	f.Add(strings.Replace(result, "30", "-30", 1), "", "")
	f.Add(`{"kpi": NaN}`, "{", "")
	dir := filepath.Join(f.TempDir(), "yard.v2-L3-gpt-1")
	if err := os.CopyFS(dir, fstest.MapFS{metaFile: {Data: []byte(meta)}, askFile: {}}); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, result, asks, steps string) {
		for name, text := range map[string]string{resultFile: result, askFile: asks, agentFile: steps} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		i := &importer{plan: event.Source{Experiment: "e", Plan: "e"}, now: time.Unix(2e9, 0), lacking: map[string]int{}, models: map[string]string{}}
		s, err := i.read(t.Context(), dir)
		if err != nil {
			return
		}
		imported := trace.Trace{Run: s.source.Run, Events: s.events}
		if problems := imported.Check(); problems != nil {
			t.Errorf("verify would say: %v", problems)
		}
		run, err := imported.Fold(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		weights := score.Default()
		weights.PerUSD, weights.PerTurn = 1, 1
		scored, _ := weights.Score(&run.Record)
		if _, err := json.Marshal([]any{s.events, scored}); err != nil || scored.Cost < 0 {
			t.Errorf("it scores %+v, and cannot be printed: %v", scored, err)
		}
	})
}
