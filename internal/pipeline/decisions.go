package pipeline

import (
	"context"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/routing"
)

// restoreDecisions copies what a router model has decided in an experiment from the log to
// JetStream, which may be new, so that later agents are routed as the earlier ones were.
func (p *Pipeline) restoreDecisions(ctx context.Context, experiment string) error {
	tasks := map[string]event.Task{}
	err := eachLogged(ctx, p.log, experiment, event.KindRunPlanned, func(source event.Source, run *event.RunPlanned) error {
		if run.RouterModel != "" {
			tasks[source.Run] = run.Task
		}
		return nil
	})
	if err != nil || len(tasks) == 0 {
		return err
	}
	decisions, err := p.Bus.Decisions(ctx, experiment)
	if err != nil {
		return err
	}
	type conversation struct {
		event.Source
		person string
	}
	earlier := map[conversation][]string{}
	return eachLogged(ctx, p.log, experiment, event.KindMessage, func(source event.Source, m *event.Message) error {
		if m.Routing == nil || !routing.ByModel(m.Routing.Router) {
			return nil
		}
		with := conversation{source, m.To}
		err := decisions.Restore(ctx, routing.DecisionKey(m.Routing.Router, tasks[source.Run], m.To, m.Text, earlier[with]), m.Routing)
		earlier[with] = append(earlier[with], m.Text)
		return err
	})
}

func eachLogged[Payload event.Payload](ctx context.Context, log eventlog.Reader, experiment string, kind event.Kind, visit func(event.Source, Payload) error) error {
	for e, err := range log.Events(ctx, eventlog.Filter{Experiments: []string{experiment}, Kinds: []event.Kind{kind}}) {
		if err == nil {
			e, err = event.Inflate(ctx, e, log)
		}
		var decoded event.Payload
		if err == nil {
			decoded, err = e.Decode()
		}
		if payload, ok := decoded.(Payload); ok && err == nil {
			err = visit(e.Source, payload)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
