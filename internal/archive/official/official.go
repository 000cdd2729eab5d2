// Package official imports the run folders of the official FDE-Gym harness.
package official

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"time"

	"github.com/fdegym/fdegym/internal/archive"
	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/score"
)

// ErrNoRuns is wrapped by Import for a folder that neither is nor holds a run's folder.
var ErrNoRuns = errors.New("no run of the official harness is there")

// Options say how runs are to appear in the log.
type Options struct {
	Experiment string
	// Agent replaces the agents' labels.
	Agent string
	// Cases supplies rates, key facts and sectors. It may be nil.
	Cases *scenario.Catalog
}

// Import reads one run's folder, or a folder of them. A run is known by its experiment and its
// folder's name, so importing it again changes nothing.
func Import(ctx context.Context, path string, log eventlog.Log, options Options) (archive.Report, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return archive.Report{}, err
	}
	dirs, err := runFolders(path)
	if err == nil && dirs == nil {
		err = fmt.Errorf("%w: neither it nor a folder directly in it has a %s", ErrNoRuns, metaFile)
	}
	if err != nil {
		return archive.Report{}, err
	}
	i := &importer{
		Importer: archive.Importer{Log: log}, options: options, now: time.Now(), lacking: map[string]int{},
		plan:  event.Source{Experiment: options.Experiment, Plan: "o" + event.Hash([]byte(options.Experiment))[:7]},
		tasks: map[string]*scenario.Task{},
	}
	if err := i.run(ctx, dirs); err != nil {
		return i.Report, err
	}
	for _, lack := range slices.Sorted(maps.Keys(i.lacking)) {
		i.Notes = append(i.Notes, fmt.Sprintf(lack, fmt.Sprintf("%d of the runs", i.lacking[lack])))
	}
	return i.Report, nil
}

// What a run may lack, with a place for how many do.
const (
	lacksRates    = "surcharge cannot be applied to %s: only the case has the people's rates (see --scenarios)"
	lacksFacts    = "key-fact coverage is unknown for %s: only the case has the key facts (see --scenarios)"
	lacksUSD      = "per_usd cannot be applied to %s, which record no model spend"
	lacksTurns    = "per_turn cannot be applied to %s, which record no turns"
	lacksHours    = "per_wait_day cannot be applied to %s, which do not say how long they waited"
	lacksDelivery = "regrade cannot be used on %s, because workspaces are not imported"
)

type importer struct {
	archive.Importer
	options Options
	plan    event.Source
	now     time.Time
	tasks   map[string]*scenario.Task
	lacking map[string]int
	// models holds the model of each label.
	models map[string]string
	// earlier holds the experiment's runs that the log had already.
	earlier map[string]*results.Run
}

func (i *importer) run(ctx context.Context, dirs []string) error {
	set, err := results.Load(ctx, i.Log, results.Selection{Experiments: []string{i.plan.Experiment}})
	if err != nil {
		return err
	}
	i.earlier, i.models = map[string]*results.Run{}, map[string]string{}
	for _, run := range set.Runs {
		i.earlier[run.ID], i.models[run.Agent.Label] = run, run.Agent.Model
	}
	submitted, err := event.New(i.plan.As(event.Instance(event.Client, i.plan.Plan)), 1, i.now, event.PlanSubmitted{Parallel: 1})
	if err != nil {
		return err
	}
	for _, dir := range dirs {
		s, err := i.read(ctx, dir)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			i.Refuse(filepath.Base(dir), err.Error())
			continue
		}
		for _, blob := range s.blobs {
			if err := i.PutBlob(ctx, blob); err != nil {
				return err
			}
		}
		// The plan goes with each run, so that an import that brings none names no experiment.
		err = errors.Join(i.Add(ctx, trace.Trace{Events: []event.Event{submitted}}), i.Add(ctx, trace.Trace{Run: s.source.Run, Events: s.events}))
		if err != nil {
			return err
		}
	}
	return i.Flush(ctx)
}

// read returns a folder's events. Its errors are the folder's faults.
func (i *importer) read(ctx context.Context, dir string) (*story, error) {
	f, err := readFolder(dir)
	if err != nil {
		return nil, err
	}
	if f.void == "" && f.rawResult == nil {
		return nil, errors.New("it is unfinished: it has neither " + resultFile + " nor " + voidFile)
	}
	task, err := i.task(f)
	if err != nil {
		return nil, err
	}
	source, spec := i.plan, f.spec(i.options.Agent, task)
	source.Run, source.Attempt = source.Plan+"-"+event.Hash([]byte(f.name))[:10], 1
	// A void run does not name its model, but must count against the agent of its label.
	spec.Agent.Model = cmp.Or(spec.Agent.Model, i.models[spec.Agent.Label])
	i.models[spec.Agent.Label] = spec.Agent.Model
	// The harness runs a void run again under the same name. The run stays what the log says it is.
	if old := i.earlier[source.Run]; old != nil && (old.Status == results.Void || old.Attempts > 1) {
		spec.Agent, spec.Task, spec.Repeat = old.Agent.Agent, *old.Task, old.Repeat
		if f.void == "" {
			source.Attempt = 2
		}
	}
	s, err := f.tell(source, spec, task, i.now)
	if err != nil || f.void != "" {
		return s, err
	}
	run, err := trace.Trace{Run: source.Run, Events: s.events}.Fold(ctx)
	if err != nil {
		return nil, err
	}
	if err := f.agrees(run); err != nil {
		return nil, err
	}
	i.noteLacks(run, task)
	return s, nil
}

// agrees keeps out a run that would score differently here, as when its log of contacts is cut.
func (f *folder) agrees(run *results.Run) error {
	const lastDigit = 1.5e-4
	if run == nil || run.Status != results.Scored {
		return errors.New("its files cannot be scored")
	}
	weights := score.Default()
	if s, _ := weights.Score(&run.Record); f.result.Net != nil && math.Abs(s.Net-*f.result.Net) > lastDigit {
		return fmt.Errorf("its KPI and %s give a score of %v, but %s says %v", askFile, s.Net, resultFile, *f.result.Net)
	}
	return nil
}

func (i *importer) noteLacks(run *results.Run, task *scenario.Task) {
	for lack, applies := range map[string]bool{
		lacksRates: run.Lacks.BaseRates, lacksFacts: task == nil, lacksDelivery: true,
		lacksUSD: run.Record.USD == nil, lacksTurns: run.Record.Turns == nil,
		lacksHours: run.Lacks.WaitHours,
	} {
		if applies {
			i.lacking[lack]++
		}
	}
}

// task finds the run's case. It is nil if the cases do not include it.
func (i *importer) task(f *folder) (*scenario.Task, error) {
	cases, name := i.options.Cases, f.meta.Engagement+"/"+f.variant()
	if cases == nil || i.tasks[name] != nil || !slices.Contains(cases.IDs(), f.meta.Engagement) {
		return i.tasks[name], nil
	}
	s, err := cases.Load(f.meta.Engagement)
	if err == nil {
		i.tasks[name], err = s.Task(f.variant())
	}
	return i.tasks[name], err
}
