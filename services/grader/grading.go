package grader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/customer"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/pyhost"
	"github.com/fdegym/fdegym/pkg/workspace"
)

const (
	workspaceFolder = "workspace"
	recordsFolder   = "records"

	// The bounds keep all that a score needs in the event itself. One incident decides the score.
	maxIncidents     = 100
	maxIncidentChars = 300
)

// voidingWords is how the format's graders say that their own tools failed.
var voidingWords = regexp.MustCompile(`(?i)grade void|grade again|judge unreachable|unjudged|gateway (was )?unreachable`)

// grading is one measurement of one delivery.
type grading struct {
	*service
	work *bus.Work

	world                 *pyhost.World
	workspace, recordsDir string
}

func (g *grading) run(ctx context.Context) (err error) {
	began, run := time.Now(), g.work.Run
	if g.world, err = g.host.World(ctx, g.bus.Blobs(g.work.Source.Plan), run); err != nil {
		return err
	}
	spec, err := g.host.Sandbox(ctx, run.Sandbox)
	if err != nil {
		return err
	}
	dir, remove, err := g.host.TempDir()
	if err != nil {
		return err
	}
	defer remove()
	g.workspace, g.recordsDir = filepath.Join(dir, workspaceFolder), filepath.Join(dir, recordsFolder)
	if err := g.layOut(ctx); err != nil {
		return err
	}
	graded, err := g.measure(ctx)
	if err != nil {
		return err
	}
	graded.ScenarioHash, graded.Sandbox = run.Task.ScenarioHash, string(spec.Kind)
	graded.SpentUSD, graded.Seconds = g.work.Spent(), time.Since(began).Seconds()
	return g.work.Emit(ctx, time.Now(), graded)
}

func (g *grading) layOut(ctx context.Context) error {
	blobs, delivery := g.bus.Blobs(g.work.Source.Plan), g.work.Delivery
	base, err := g.bases.Get(ctx, delivery.Base, func() (filetree.Tree, error) { return filetree.Fetch(ctx, blobs, delivery.Base) })
	if err != nil {
		return err
	}
	overlay, err := filetree.Fetch(ctx, blobs, delivery.Overlay)
	if err != nil {
		return err
	}
	records, err := filetree.Fetch(ctx, blobs, delivery.Records)
	if err != nil {
		return err
	}
	if err := errors.Join(base.With(overlay).Write(g.workspace), records.Write(g.recordsDir)); err != nil {
		return err
	}
	// A delivery may come from an archive that someone else made.
	_, err = filetree.Clean(g.workspace)
	_, recordsErr := filetree.Clean(g.recordsDir)
	return errors.Join(err, recordsErr)
}

func (g *grading) measure(ctx context.Context) (graded event.Graded, err error) {
	site, err := customer.Open(ctx, customer.Config{
		World: g.world, Mode: customer.Prod, RunDir: g.recordsDir, Models: g.models, Record: g.work.Record, Broke: g.work.Break,
	})
	if err != nil {
		return graded, err
	}
	measured, err := g.callGrader(ctx, site)
	logged, closeErr := site.Close(ctx)
	if err := cmp.Or(err, closeErr); err != nil {
		return graded, err
	}
	if graded, err = g.checked(measured); err != nil {
		return graded, fmt.Errorf("%s: grader.py: %w", g.world.Task.Name(), err)
	}
	for _, text := range slices.Concat(logged, measured.Incidents) {
		kept := fmt.Sprintf("%.*s", maxIncidentChars, text)
		if len(graded.Incidents) == maxIncidents || slices.Contains(graded.Incidents, kept) {
			continue
		}
		graded.Incidents = append(graded.Incidents, kept)
		if !slices.Contains(logged, text) {
			err = cmp.Or(err, g.work.Emit(ctx, time.Now(), event.Incident{Text: kept}))
		}
	}
	return graded, err
}

func (g *grading) callGrader(ctx context.Context, site *customer.Site) (*pyhost.Measurement, error) {
	facts, factsErr := customer.Facts(g.recordsDir)
	gatewayLogs, logsErr := customer.TouchGatewayLogs(g.recordsDir)
	if err := errors.Join(factsErr, logsErr, workspace.Rewire(g.workspace, site.Wiring())); err != nil {
		return nil, err
	}
	graderContext := pyhost.GraderContext{
		Facts: facts, Level: g.work.Run.Level, RunDir: g.recordsDir, Services: site.Services,
		JudgeLog: customer.LogPath(g.recordsDir, "judge_llm"), GatewayLogs: gatewayLogs,
	}
	// A solution is graded as in admission, where there was no engagement to keep records of.
	if agent := g.work.Run.Agent; agent.Kind == event.AgentSolution {
		graderContext.RunDir, graderContext.ReferenceSolution = "", agent.Solution
	}
	return g.world.Grade(ctx, site.Access(g.workspace), graderContext)
}

// checked refuses a result from which no score can be worked out.
func (g *grading) checked(measured *pyhost.Measurement) (graded event.Graded, err error) {
	if at := slices.IndexFunc(measured.Incidents, voidingWords.MatchString); at >= 0 {
		return graded, fmt.Errorf("it asks to grade again: %.*s", maxIncidentChars, measured.Incidents[at])
	}
	baseline, reference := cmp.Or(g.world.Task.Baseline, measured.Baseline), cmp.Or(g.world.Task.Reference, measured.Reference)
	for i, number := range []*float64{measured.KPI, baseline, reference} {
		if number == nil {
			return graded, fmt.Errorf("its %s is missing or not a finite number", []string{"kpi", "kpi_baseline", "kpi_oracle"}[i])
		}
	}
	graded = event.Graded{KPI: *measured.KPI, Baseline: *baseline, Reference: *reference, KPIName: measured.KPIName, Summary: measured.Summary}
	if uplift := (graded.KPI - graded.Baseline) / (graded.Reference - graded.Baseline); *baseline != *reference && (math.IsInf(uplift, 0) || math.IsNaN(uplift)) {
		return graded, errors.New("its numbers give no finite uplift")
	}
	if string(measured.Detail) != "{}" {
		graded.Detail = measured.Detail
	}
	return graded, nil
}
