package logcmd_test

import (
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

func problems(t *testing.T, s store) string {
	t.Helper()
	stdout, _ := s.run(1, "verify", "--format=csv")
	var lines []string
	for _, record := range records(t, stdout)[1:] {
		lines = append(lines, record[0]+" "+record[2])
	}
	return strings.Join(lines, "\n")
}

func TestVerifyNamesWhatIsMissingOrAltered(t *testing.T) {
	base, overlay := event.Hash([]byte("base")), event.Hash([]byte("overlay"))
	inBothStores(t, func(t *testing.T, s store) {
		s.with(sample(), resultstest.New("sound"))
		contains(t, s.out("verify"), "Checked 6 runs, 4 seals", "3 blobs: nothing is missing or altered")
		s.tamper("log_events", "data = replace(data, '0.1', '0.0')", "run = 'e-1' AND kind = 'message'")
		s.tamper("log_events", "data = replace(data, '-200', '200')", "kind = 'graded'")
		s.tamper("log_events", "", `run = 'e-2' AND (kind IN ('tool_call', 'graded') OR producer = 'stakeholder' AND n = 3)
			OR run = 'e-3' AND kind = 'attempt_sealed' OR run = 'e-5' AND kind = 'run_planned'`)
		s.tamper("log_blobs", "", "hash = '"+base+"'")
		s.tamper("log_blobs", "zstd = substr(zstd, 2)", "hash = '"+overlay+"'")
		equal(t, `altered event e-1/2/stakeholder/2
altered event e-4/1/grader.e-1/2
broken seal e-1/2/stakeholder/1 to 3
altered blob `+overlay+`
missing blob `+base+`
missing event e-2/1/adapter/4 to 5
missing event e-2/1/stakeholder/3
missing event e-2/1/grader
missing event e-3/1/dispatcher.e/2
missing event e-5/0`, problems(t, s))
		s.out("verify", "sound")
	})
}

func TestVerifyFindsSpendThatDoesNotFollowFromItsEvent(t *testing.T) {
	inBothStores(t, func(t *testing.T, s store) {
		s.with(sample()).tamper("log_events", "nano_usd = 1", "run = 'e-2' AND kind = 'model_call'")
		s.tamper("log_events", "prompt_tokens = 7", "run = 'e-3' AND kind = 'incident'")
		equal(t, "altered event e-2/1/adapter/3\naltered event e-3/1/adapter/3", problems(t, s))
	})
}

func TestVerifyFindsAnEventChangedBeforeItWasStored(t *testing.T) {
	b := sample()
	for i, e := range b.Events {
		b.Events[i].Data = []byte(strings.Replace(string(e.Data), "dropped a table", "did no harm", 1))
	}
	equal(t, "broken seal e-3/1/adapter/1 to 4", problems(t, inSQLite(t).with(b)))
}

func TestVerifyFindsARunOfWhichNothingIsLeft(t *testing.T) {
	b := resultstest.NewPlan("e", event.PlanSubmitted{
		Agents: []event.Agent{ann.Agent}, Tasks: []event.PlannedTask{{Task: ann.Task, Levels: []string{"L3"}}},
		WorldSeeds: []int64{0}, Repeats: 2,
	})
	b.Run(ann).Score(1)
	s := inSQLite(t).with(b)
	s.out("verify") // the plan is still under way
	finished, err := event.New(b.Events[0].As("dispatcher.e"), 1, b.Events[0].At, event.PlanFinished{Outcome: event.PlanDone})
	check(t, err)
	b.Events = append(b.Events, finished)
	equal(t, "missing run e-2", problems(t, s.with(b)))
}
