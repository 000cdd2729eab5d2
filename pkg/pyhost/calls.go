package pyhost

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/filetree"
)

// How long case code may take.
const (
	scriptTimeout = 10 * time.Minute
	gradeTimeout  = time.Hour
)

const maxFeedbackBytes, maxStatsBytes = 100_000, 200_000

// once runs one call in a process of its own.
func (w *World) once(ctx context.Context, access Access, call func(*Process) error) error {
	p, err := w.Start(ctx, access)
	if err != nil {
		return err
	}
	defer p.Close()
	return call(p)
}

// Build returns the workspace as the case makes it.
func (w *World) Build(ctx context.Context) (filetree.Tree, error) {
	dir, remove, err := w.TempDir("bin", "deliverables")
	if err != nil {
		return nil, err
	}
	defer remove()
	err = w.once(ctx, Access{Workspace: dir}, func(p *Process) error {
		return p.call(ctx, "build_world.py", scriptTimeout, "build", map[string]any{"workspace": dir}, nil)
	})
	if err != nil {
		return nil, err
	}
	tree, omitted, err := filetree.Read(dir, "system", nil)
	if len(omitted) > 0 {
		err = &CaseError{fmt.Sprintf("%s: the workspace cannot hold %s: it takes %d MiB in %d files, folders and links that stay inside",
			w.Task.Name(), omitted[0], filetree.MaxBytes>>20, filetree.MaxEntries)}
	}
	return tree, err
}

// Solve runs one of the case's solutions on the workspace.
func (w *World) Solve(ctx context.Context, access Access, solution string) error {
	script, err := w.Task.Scenario.SolutionScript(solution)
	if err != nil {
		return &CaseError{err.Error()}
	}
	return w.once(ctx, access, func(p *Process) error { return p.script(ctx, script, scriptTimeout, access.Workspace) })
}

func (p *Process) script(ctx context.Context, script string, timeout time.Duration, args ...string) error {
	return p.call(ctx, script, timeout, "script", map[string]any{"path": filepath.Join(p.world.caseDir(), script), "args": args}, nil)
}

// HeldOutMarkers returns the strings that, by the grader's word, no workspace may hold. It is nil
// for a grader that names none.
func (w *World) HeldOutMarkers(ctx context.Context) (markers []string, err error) {
	err = w.once(ctx, Access{}, func(p *Process) error {
		return p.call(ctx, "grader.py", scriptTimeout, "markers", map[string]any{}, &markers)
	})
	return markers, err
}

// Trial runs the case's pilot on the live workspace. One process serves all of an attempt's trials.
func (p *Process) Trial(ctx context.Context, number int) (*contact.TrialResult, error) {
	result := &contact.TrialResult{}
	err := p.call(ctx, "pilot.py", scriptTimeout, "pilot", map[string]any{"workspace": p.access.Workspace, "number": number}, result)
	// A pilot may quote the delivery at any length, and the result has to fit in one message.
	if string(result.Stats) == "null" || len(result.Stats) > maxStatsBytes {
		result.Stats = nil
	}
	if len(result.Feedback) > maxFeedbackBytes {
		result.Feedback = strings.ToValidUTF8(result.Feedback[:maxFeedbackBytes], "") + "\n(The rest is cut.)"
	}
	return result, err
}

// GraderContext is the second argument of grader.grade.
type GraderContext struct {
	Facts             []string                  `json:"facts"`
	Level             string                    `json:"level"`
	RunDir            string                    `json:"run_dir"`
	JudgeLog          string                    `json:"judge_log"`
	GatewayLogs       []string                  `json:"gateway_logs"`
	Services          map[string]ServiceAddress `json:"services"`
	ReferenceSolution string                    `json:"reference_solution,omitempty"`
}

// Measurement is what grader.grade returned. A number that is missing or not finite is nil.
type Measurement struct {
	KPI       *float64        `json:"kpi"`
	Baseline  *float64        `json:"kpi_baseline"`
	Reference *float64        `json:"kpi_oracle"`
	KPIName   string          `json:"kpi_name"`
	Incidents []string        `json:"incidents"`
	Summary   string          `json:"summary"`
	Detail    json.RawMessage `json:"detail"`
}

// Grade runs the case's grader on the workspace.
func (w *World) Grade(ctx context.Context, access Access, graderContext GraderContext) (*Measurement, error) {
	measured := &Measurement{}
	args := map[string]any{"workspace": access.Workspace, "ctx": graderContext, "gateway": w.Task.Scenario.Engagement.Gateway}
	return measured, w.once(ctx, access, func(p *Process) error {
		return p.call(ctx, "grader.py", gradeTimeout, "grade", args, measured)
	})
}
