package logcmd_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	officialRun  = "yard.v2-L3-gpt-1"
	officialVoid = "yard.v2-L3-gpt-2"
	officialMeta = `{"engagement": "yard", "level": "L3", "variant": "peak", "port": 8001}`
	// Uplift is (68 − 100) / (60 − 100) = 0.8, and the contacts cost 0.19.
	officialResult = `{"kpi": 68, "kpi_baseline": 100, "kpi_oracle": 60, "kpi_name": "hours", "incidents": [],
		"detail": {"ratio": NaN, "word": "NaN"}, "uplift": 0.8, "uplift_net": 0.61, "rep": 1,
		"agent": {"slug": "gpt", "model": "openai/gpt", "turns": 30, "usd": 1.5, "seconds": 600, "end_reason": "finished",
			"prompt_tokens": 9000, "completion_tokens": 800}}`
	officialAsks = `{"ts": 1767600000.5, "at": "2026-01-05T09:00", "to": "ops", "question": "Why?", "topics": ["cause"], "facts": ["F1"], "n_asked": 1, "cost": 0.01}
{"ts": 1767600010, "to": "ops", "question": "More?", "topics": ["rate:gated"], "facts": [], "n_asked": 2, "cost": 0.03}
{"ts": 1767600020, "to": "ops", "question": "Again?", "topics": [], "facts": [], "n_asked": 2, "cost": 0}
{"ts": 1767600030, "to": "ceo", "question": "Hi", "topics": ["off_limits"], "facts": ["F_off_limits:ceo"], "n_asked": 3, "cost": 0.1}
{"ts": 1767600040, "to": "ceo", "question": "Hello?", "topics": ["gone"], "facts": ["F_gone:ceo"], "n_asked": 3, "cost": 0}
{"ts": 1767600050, "to": "wait", "question": "48.0h", "topics": [], "facts": [], "n_asked": 3, "cost": 0.02}
{"ts": 1767600060, "to": "inbox", "question": "", "topics": ["memo"], "facts": [], "n_asked": 3, "cost": 0}
{"ts": 1767600070, "to": "pilot", "question": "", "topics": [], "facts": [], "n_asked": 3, "cost": 0.03, "pilot": {"late": 2}}
`
)

func tree(t *testing.T, root string, files map[string]string) string {
	for name, content := range files {
		write(t, filepath.Join(root, name), content)
	}
	return root
}

func officialRuns(t *testing.T) string {
	return tree(t, temp(t, "paper"), map[string]string{
		officialRun + "/meta.json": officialMeta, officialRun + "/result.json": officialResult, officialRun + "/logs/ask.jsonl": officialAsks,
		officialRun + "/logs/agent.jsonl": `{"t": 1767599990, "kind": "tool", "name": "list_files"}` + "\n",
		officialVoid + "/meta.json":       officialMeta, officialVoid + "/void.json": `{"reason": "api_error"}`,
		"_scratch/meta.json": officialMeta,
	})
}

func officialCase(t *testing.T) string {
	return tree(t, temp(t, "cases"), map[string]string{
		"yard/engagement.json": `{"title": "Yard"}`, "yard/truth.json": `{"key_stakeholder_facts": ["F1", "F2"]}`,
		"yard/variants.json": `{"base": {}, "peak": {}}`, "yard/briefs/L0.md": "All.", "yard/briefs/L3.md": "Help.",
		"yard/build_world.py": "", "yard/grader.py": "",
		"yard/npcs.json": `{"npcs": [{"id": "ops", "name": "Olu", "cost": 0.01, "soft_limit": 1, "fallback": "No.",
			"topics": [{"id": "cause", "answer": "So.", "triggers": ["why"], "facts": ["F1", "F2"]}]},
			{"id": "ceo", "name": "Cy", "cost": 0.1, "off_limits": true, "off_limits_reply": "No.", "fallback": "No."}]}`,
	})
}

func TestOfficialRunsWithoutTheirCase(t *testing.T) {
	inBothStores(t, func(t *testing.T, s store) {
		runs := officialRuns(t)
		stdout, stderr := s.run(0, "import", runs)
		contains(t, stdout, "Imported 2 runs", "of paper")
		contains(t, stderr, "surcharge cannot be applied to 1 of the runs", "key-fact coverage is unknown")
		lacks(t, stderr, "per_usd", "per_turn", "per_wait_day")
		contains(t, s.out("import", runs), "Imported 0 runs (0 events", "had 2 already")
		s.out("verify", "paper")
		contains(t, s.scores(), `"score": 0.61`, `"planned": 2`, `"scored": 1`, `"status": "void"`, `"variant": "peak"`, `"usd": 1.5`)
		equal(t, "kind,outcome,hours\nmessage,answered,0\nmessage,unanswered,0\nmessage,refused,0\nmessage,off_limits,0\nmessage,gone,0\n"+
			"wait,,48\ninbox_read,,0\ntrial,,0\n", s.csv("SELECT kind, outcome, hours FROM contacts ORDER BY n"))
		for weight, score := range map[string]string{
			"unanswered=0": "0.64", "off_limits=2": "0.51", "per_message=0.1": "0.31", "per_wait_day=0.1": "0.41", "per_usd=0.1": "0.46",
		} {
			contains(t, s.scores("--set", weight), `"score": `+score)
		}
		equal(t, "prompt_tokens,completion_tokens,usd\n9000,800,1.5\n", s.csv("SELECT prompt_tokens, completion_tokens, usd FROM model_calls WHERE counted = 1"))
		contains(t, s.out("search", "list_files"), "adapter/1")
	})
}

func TestOfficialRunsWithTheirCase(t *testing.T) {
	s := inSQLite(t)
	lacks(t, s.fails(0, "import", filepath.Join(officialRuns(t), officialRun), "--scenarios", officialCase(t), "--name=mine"), "surcharge")
	contains(t, s.scores("mine", "--set", "surcharge=0"), `"score": 0.63`, `"key_fact_coverage": 0.5`)
}

func TestAVoidOfficialRunThatWasRunAgainIsScored(t *testing.T) {
	s, runs := inSQLite(t), officialRuns(t)
	s.out("import", runs)
	check(t, os.Remove(filepath.Join(runs, officialVoid, "void.json")))
	tree(t, filepath.Join(runs, officialVoid), map[string]string{"result.json": officialResult, "logs/ask.jsonl": officialAsks})
	contains(t, s.out("import", runs), "Imported 1 run")
	contains(t, s.out("import", runs), "Imported 0 runs")
	contains(t, s.out("score", "--json"), `"planned": 2`, `"scored": 2`)
	s.out("verify")
}

func TestADamagedOfficialRunIsNamedAndTheRestImported(t *testing.T) {
	s, runs := inSQLite(t), officialRuns(t)
	lines := strings.SplitAfter(officialAsks, "\n")
	for name, files := range map[string]map[string]string{
		"running": {},
		"cut":     {"result.json": officialResult, "logs/ask.jsonl": lines[0] + lines[1][:40]},
		"short":   {"result.json": officialResult, "logs/ask.jsonl": lines[0]},
		"nan":     {"result.json": strings.Replace(officialResult, "68", "NaN", 1)},
		"by-hand": {"result.json": `{"kpi": 80, "kpi_baseline": 100, "kpi_oracle": 60, "incidents": [{"what": "lost data"}]}`},
	} {
		files["meta.json"] = officialMeta
		tree(t, filepath.Join(runs, name), files)
	}
	stdout, stderr := s.run(1, "import", runs)
	contains(t, stdout, "Imported 3 runs")
	contains(t, stderr, "running: it is unfinished", "cut: logs/ask.jsonl: line 2", "nan: result.json does not give kpi",
		"short: its KPI and logs/ask.jsonl give a score of 0.79, but result.json says 0.61", "per_usd cannot be applied to 1 of the runs")
	contains(t, s.csv("SELECT text FROM incidents"), "lost data")
}
