package bus

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
)

// An event's subject is fdegym.event.<service>.<plan>.<run>.<scope>.<lane>.
const (
	eventPrefix = "fdegym.event"
	jobPrefix   = "fdegym.job"
	callPrefix  = "fdegym.call"
	beatSubject = "fdegym.beat"

	// The status lane holds what the dispatcher folds. The trace lane holds the bulk.
	statusLane = "status"
	traceLane  = "trace"
)

// Filter selects events by their subject.
type Filter string

// Everything selects all events.
const Everything Filter = eventPrefix + ".>"

// Status selects the events that move a plan along, or with no plan, those of all plans.
func Status(plan string) Filter {
	return Filter(strings.Join([]string{eventPrefix, "*", cmp.Or(plan, "*"), "*", "*", statusLane}, "."))
}

// Requests selects a plan's submission and cancellation.
func Requests(plan string) Filter {
	return Filter(subjectOf(event.Source{Plan: plan, Producer: event.Client}, statusLane))
}

// decisionsOf is the subject of the dispatcher's events in a plan.
func decisionsOf(plan string) string {
	return subjectOf(event.Source{Plan: plan, Producer: event.Dispatcher}, statusLane)
}

// Trace selects what a producer did within one attempt.
func Trace(source event.Source) Filter { return Filter(subjectOf(source, traceLane)) }

func subjectOf(source event.Source, lane string) string {
	service, instance, _ := strings.Cut(source.Producer, ".")
	run, scope := source.Run, strconv.Itoa(source.Attempt)
	switch {
	case service == event.Client || service == event.Dispatcher:
		// One subject for a whole plan lets one guard order all of its decisions.
		run, scope = "-", "-"
	case instance != "":
		scope += "_" + instance
	}
	return strings.Join([]string{eventPrefix, service, source.Plan, run, scope, lane}, ".")
}

func laneOf(e event.Event) string {
	switch e.Kind {
	case event.KindAttemptStarted, event.KindAttemptFailed, event.KindDelivered,
		event.KindGradingStarted, event.KindGradingFailed, event.KindGraded:
		return statusLane
	}
	// An adapter's notices, such as a wait for a provider, belong in a plan's progress.
	if service := e.Service(); service == event.Client || service == event.Dispatcher || service == event.Adapter && e.Kind == event.KindNotice {
		return statusLane
	}
	return traceLane
}
