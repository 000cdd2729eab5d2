package live

import (
	"cmp"
	"slices"
	"sync"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/score"
)

const (
	mostFlights   = 200
	mostIncidents = 50
)

// Tracker holds what is under way in any number of deployments. The zero value is ready, and it is
// safe for concurrent use.
type Tracker struct {
	// Relay is given every event, if it is set.
	Relay func(event.Event)

	mu          sync.Mutex
	deployments map[*deployment]bool
	incidents   []Incident
}

// deployment is a cluster, or the embedded services of one command.
type deployment struct {
	plans      map[string]*plan
	unrecorded uint64
	silent     bool
}

func (t *Tracker) change(apply func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	apply()
}

func (t *Tracker) join() (d *deployment, leave func()) {
	d = &deployment{plans: map[string]*plan{}}
	t.change(func() {
		if t.deployments == nil {
			t.deployments = map[*deployment]bool{}
		}
		t.deployments[d] = true
	})
	return d, func() { t.change(func() { delete(t.deployments, d) }) }
}

func (t *Tracker) apply(d *deployment, e event.Event, payload event.Payload) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch payload := payload.(type) {
	case *event.PlanSubmitted:
		d.plans[e.Plan] = newPlan(e, payload)
	case *event.PlanFinished:
		delete(d.plans, e.Plan)
	default:
		if p := d.plans[e.Plan]; p != nil {
			t.incidents = append(t.incidents, p.apply(e, payload)...)
			t.incidents = t.incidents[max(len(t.incidents)-mostIncidents, 0):]
		}
	}
}

// Agent returns the agent of a run that has not finished.
func (t *Tracker) Agent(source event.Source) (event.Agent, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for d := range t.deployments {
		if p := d.plans[source.Plan]; p != nil && p.runs[source.Run] != nil {
			return p.runs[source.Run].spec.Agent, true
		}
	}
	return event.Agent{}, false
}

// Status has no Revision.
func (t *Tracker) Status() Status {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := Status{Plans: []Plan{}, Flights: []Flight{}, Workers: []Worker{}, Faults: []string{}, Incidents: append([]Incident{}, t.incidents...)}
	jobs := map[Worker]int{}
	for d := range t.deployments {
		if s.Unrecorded += d.unrecorded; d.silent {
			s.Faults = append(s.Faults, "NATS does not answer, so what is under way may be out of date")
		}
		for _, p := range d.plans {
			s.add(p, jobs)
		}
	}
	for worker, count := range jobs {
		worker.Jobs = count
		s.Workers = append(s.Workers, worker)
	}
	slices.Reverse(s.Incidents)
	slices.SortFunc(s.Plans, func(a, b Plan) int { return cmp.Or(a.Started.Compare(b.Started), cmp.Compare(a.ID, b.ID)) })
	slices.SortFunc(s.Flights, func(a, b Flight) int { return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.Run, b.Run)) })
	slices.SortFunc(s.Workers, func(a, b Worker) int { return cmp.Or(cmp.Compare(a.Service, b.Service), cmp.Compare(a.Name, b.Name)) })
	s.InFlight, s.Flights = len(s.Flights), s.Flights[:min(len(s.Flights), mostFlights)]
	return s
}

func (s *Status) add(p *plan, jobs map[Worker]int) {
	progress := p.Plan
	for worker := range p.workers {
		jobs[worker] += 0
	}
	for _, r := range p.runs {
		if r.Phase != "" {
			s.Flights, progress.USD = append(s.Flights, r.Flight), progress.USD+r.USD
		}
		if r.worker.Name != "" {
			jobs[r.worker]++
		}
	}
	// Floats add up differently in each order of a map, which would look like a change.
	progress.USD = score.Round4(progress.USD)
	s.Plans = append(s.Plans, progress)
}
