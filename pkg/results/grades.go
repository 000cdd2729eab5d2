package results

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
)

// The choices of grades that are not hashes.
const (
	GradesOriginal = "original"
	GradesLatest   = "latest"
)

// ErrGrades is wrapped by Load when the selection's Grades names none.
var ErrGrades = errors.New("no such grades")

// tooLong stands for incident text that was moved to a blob.
const tooLong = "an incident whose text is too long to list"

// Grade is one measurement of a run's delivery.
type Grade struct {
	// Producer tells the grading from the run's others.
	Producer                 string
	At                       time.Time
	KPI, Baseline, Reference float64
	KPIName                  string
	Incidents                []string
	// ScenarioHash is that of the grader, and Sandbox is where the delivery ran.
	ScenarioHash, Sandbox string
}

func (f *fold) grade(e event.Event) (grade Grade, spentUSD float64, read bool) {
	var graded struct {
		event.Graded
		Summary unread `json:"summary"`
	}
	if !f.decode(e, &graded) {
		return Grade{}, 0, false
	}
	if _, spilled := e.Spilled["incidents"]; spilled {
		graded.Incidents = []string{tooLong}
	}
	if graded.KPI == 0 {
		graded.KPI = 0 // not −0
	}
	word := f.shared.word
	return Grade{
		Producer: word(e.Producer), At: e.At, Incidents: graded.Incidents,
		KPI: graded.KPI, Baseline: graded.Baseline, Reference: graded.Reference,
		KPIName: word(graded.KPIName), ScenarioHash: word(graded.ScenarioHash), Sandbox: word(graded.Sandbox),
	}, graded.SpentUSD, true
}

// chooseGrades gives each whole run the grade that counts. A hash decides for the scenario that it
// belongs to, and the others keep their original grades.
func chooseGrades(runs []*Run, choice string) error {
	wanted, err := wantedHashes(runs, choice)
	if err != nil {
		return err
	}
	for _, run := range runs {
		if run.Status != Scored {
			continue
		}
		slices.SortStableFunc(run.grades, func(a, b Grade) int { return a.At.Compare(b.At) })
		chosen := 0
		if hash, picked := wanted[run.Task.Scenario]; picked {
			chosen = slices.IndexFunc(run.grades, func(g Grade) bool { return g.ScenarioHash == hash })
		} else if choice == GradesLatest {
			chosen = len(run.grades) - 1
		}
		if chosen < 0 {
			run.Status, run.Reason = Pending, "not graded by "+ShortHash(wanted[run.Task.Scenario])
			continue
		}
		run.Grade = &run.grades[chosen]
		run.Incidents = append(run.Incidents, run.Grade.Incidents...)
		run.Record.KPI, run.Record.Baseline, run.Record.Reference = run.Grade.KPI, run.Grade.Baseline, run.Grade.Reference
		run.Record.Incident = len(run.Incidents) > 0
	}
	return nil
}

// wantedHashes maps scenarios to the whole hashes that the choice begins.
func wantedHashes(runs []*Run, choice string) (map[string]string, error) {
	wanted := map[string]string{}
	if choice == GradesOriginal || choice == GradesLatest {
		return wanted, nil
	}
	for start := range strings.SplitSeq(choice, ",") {
		found := false
		for _, run := range runs {
			for _, grade := range run.grades {
				if len(start) < 4 || !strings.HasPrefix(grade.ScenarioHash, start) {
					continue
				}
				if other, taken := wanted[run.Task.Scenario]; taken && other != grade.ScenarioHash {
					return nil, fmt.Errorf("%w: %q names two versions of %s", ErrGrades, choice, run.Task.Scenario)
				}
				wanted[run.Task.Scenario], found = grade.ScenarioHash, true
			}
		}
		if !found {
			return nil, fmt.Errorf("%w: %q is not original, latest, or the first four or more digits of a grading's scenario hash", ErrGrades, start)
		}
	}
	return wanted, nil
}

// ShortHash is as much of a hash as people need to see.
func ShortHash(hash string) string { return hash[:min(len(hash), 12)] }
