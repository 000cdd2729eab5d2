package admission

import (
	"fmt"
	"io"
	"log/slog"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/scenario"
)

const buildAndGrade = `
import pathlib, tempfile, build_world, grader
with tempfile.TemporaryDirectory() as folder:
    build_world.build(pathlib.Path(folder))
    print(grader.grade(pathlib.Path(folder), {})["kpi"])
`

// BenchmarkIdleRun sets an idle run, from its plan's submission to its score in the log, beside one
// Python that builds and grades the same case with no sandbox. Each pair has a new world seed, so
// both sides build the workspace and measure the anchors. The figures are medians.
func BenchmarkIdleRun(b *testing.B) {
	// The cheapest bundled task, so that its own work hides least.
	rig := newIdleRig(b, "refill_line/base")
	rig.throughServices(0)
	rig.directly(0)
	var direct, extra, ratios []float64
	for seed := int64(1); b.Loop(); seed++ {
		ours, bare := rig.throughServices(seed), rig.directly(seed)
		direct, extra, ratios = append(direct, bare), append(extra, ours-bare), append(ratios, ours/bare)
	}
	b.ReportMetric(0, "ns/op")
	for unit, values := range map[string][]float64{"direct-ms": direct, "extra-ms": extra, "x-direct": ratios} {
		b.ReportMetric(slices.Sorted(slices.Values(values))[len(values)/2], unit)
	}
}

type idleRig struct {
	b        *testing.B
	task     *scenario.Task
	catalog  *scenario.Catalog
	models   *model.Registry
	log      eventlog.Log
	pipeline *pipeline.Pipeline
	bytecode string
}

func newIdleRig(b *testing.B, task string) *idleRig {
	b.Helper()
	r := &idleRig{b: b, bytecode: b.TempDir()}
	a := &app.App{Settings: app.Settings{Data: b.TempDir()}, Out: io.Discard, Err: io.Discard, Logger: slog.New(slog.DiscardHandler)}
	var err error
	r.catalog, err = app.Catalog(nil)
	r.must(err)
	tasks, err := r.catalog.Select([]string{task})
	r.must(err)
	r.task = tasks[0]
	r.models, err = pipeline.Models()
	r.must(err)
	r.log, err = a.OpenLog(b.Context())
	r.must(err)
	b.Cleanup(func() { _ = r.log.Close() })
	r.pipeline, err = pipeline.Open(b.Context(), a, r.log, "idle")
	r.must(err)
	b.Cleanup(func() { r.must(r.pipeline.Close()) })
	r.must(r.pipeline.Prepare(b.Context(), r.plan(0), r.models, nil))
	return r
}

func (r *idleRig) must(err error) {
	r.b.Helper()
	if err != nil {
		r.b.Fatal(err)
	}
}

func (r *idleRig) plan(seed int64) *planner.Plan {
	request := planner.Defaults()
	request.Name, request.Tasks, request.WorldSeeds = fmt.Sprint("idle-", seed), []string{r.task.Name()}, []int64{seed}
	var err error
	request.Agents, err = planner.Cross([]string{event.AgentIdle}, nil, event.Agent{})
	r.must(err)
	plan, err := planner.New(request, r.catalog, r.models)
	r.must(err)
	return plan
}

func (r *idleRig) throughServices(seed int64) (milliseconds float64) {
	ctx, plan := r.b.Context(), r.plan(seed)
	began := time.Now()
	r.must(r.pipeline.Submit(ctx, plan))
	_, err := r.pipeline.Follow(ctx, plan.Experiment, plan.ID, func(event.Event, event.Payload) {})
	r.must(err)
	r.must(r.pipeline.Recorded(ctx))
	set, err := results.Load(ctx, r.log, results.Selection{Experiments: []string{plan.Experiment}})
	r.must(err)
	took := time.Since(began)
	report := &Report{}
	if report.judgeRuns([]*scenario.Task{r.task}, set.Runs); len(report.Checks) == 0 || len(report.Failures()) > 0 {
		r.b.Fatalf("the run was not scored as untouched: %+v", report.Checks)
	}
	return took.Seconds() * 1000
}

// directly gives Python every advantage: no site, and bytecode from the time before.
func (r *idleRig) directly(seed int64) (milliseconds float64) {
	kit, err := filepath.Abs("../../scenarios")
	r.must(err)
	cmd := exec.CommandContext(r.b.Context(), r.pipeline.Host.Python.Executable, "-S", "-c", buildAndGrade)
	cmd.Env = []string{
		"PYTHONPATH=" + kit + ":" + filepath.Join(kit, r.task.Scenario.ID), "PYTHONPYCACHEPREFIX=" + r.bytecode,
		"FDEGYM_VARIANT_PARAMS=" + string(r.task.Params), fmt.Sprint("FDEGYM_WORLD_SEED=", seed),
	}
	began := time.Now()
	output, err := cmd.CombinedOutput()
	took := time.Since(began)
	if _, notKPI := strconv.ParseFloat(strings.TrimSpace(string(output)), 64); err != nil || notKPI != nil {
		r.b.Fatalf("%v: %s", err, output)
	}
	return took.Seconds() * 1000
}
