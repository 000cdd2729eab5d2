package event

import (
	"maps"
	"reflect"
	"slices"
)

// Every kind of event. A name is never reused for another meaning.
const (
	KindPlanSubmitted     Kind = "plan_submitted"
	KindPlanCancelled     Kind = "plan_cancelled"
	KindPlanFinished      Kind = "plan_finished"
	KindRunPlanned        Kind = "run_planned"
	KindRunFinished       Kind = "run_finished"
	KindAttemptDispatched Kind = "attempt_dispatched"
	KindAttemptStarted    Kind = "attempt_started"
	KindAttemptFailed     Kind = "attempt_failed"
	KindAttemptSealed     Kind = "attempt_sealed"
	KindAttemptVoided     Kind = "attempt_voided"
	KindBriefed           Kind = "briefed"
	KindModelCall         Kind = "model_call"
	KindToolCall          Kind = "tool_call"
	KindNotice            Kind = "notice"
	KindIncident          Kind = "incident"
	KindDelivered         Kind = "delivered"
	KindMessage           Kind = "message"
	KindWait              Kind = "wait"
	KindInboxRead         Kind = "inbox_read"
	KindTrialReserved     Kind = "trial_reserved"
	KindTrial             Kind = "trial"
	KindContactsClosed    Kind = "contacts_closed"
	KindGradingRequested  Kind = "grading_requested"
	KindGradingStarted    Kind = "grading_started"
	KindGradingFailed     Kind = "grading_failed"
	KindGraded            Kind = "graded"
	KindAnnotation        Kind = "annotation"
)

func (PlanSubmitted) Kind() Kind     { return KindPlanSubmitted }
func (PlanCancelled) Kind() Kind     { return KindPlanCancelled }
func (PlanFinished) Kind() Kind      { return KindPlanFinished }
func (RunPlanned) Kind() Kind        { return KindRunPlanned }
func (RunFinished) Kind() Kind       { return KindRunFinished }
func (AttemptDispatched) Kind() Kind { return KindAttemptDispatched }
func (AttemptStarted) Kind() Kind    { return KindAttemptStarted }
func (AttemptFailed) Kind() Kind     { return KindAttemptFailed }
func (AttemptSealed) Kind() Kind     { return KindAttemptSealed }
func (AttemptVoided) Kind() Kind     { return KindAttemptVoided }
func (Briefed) Kind() Kind           { return KindBriefed }
func (ModelCall) Kind() Kind         { return KindModelCall }
func (ToolCall) Kind() Kind          { return KindToolCall }
func (Notice) Kind() Kind            { return KindNotice }
func (Incident) Kind() Kind          { return KindIncident }
func (Delivered) Kind() Kind         { return KindDelivered }
func (Message) Kind() Kind           { return KindMessage }
func (Wait) Kind() Kind              { return KindWait }
func (InboxRead) Kind() Kind         { return KindInboxRead }
func (TrialReserved) Kind() Kind     { return KindTrialReserved }
func (Trial) Kind() Kind             { return KindTrial }
func (ContactsClosed) Kind() Kind    { return KindContactsClosed }
func (GradingRequested) Kind() Kind  { return KindGradingRequested }
func (GradingStarted) Kind() Kind    { return KindGradingStarted }
func (GradingFailed) Kind() Kind     { return KindGradingFailed }
func (Graded) Kind() Kind            { return KindGraded }
func (Annotation) Kind() Kind        { return KindAnnotation }

var payloadTypes = indexByKind(
	PlanSubmitted{}, PlanCancelled{}, PlanFinished{}, RunPlanned{}, RunFinished{},
	AttemptDispatched{}, AttemptStarted{}, AttemptFailed{}, AttemptSealed{}, AttemptVoided{},
	Briefed{}, ModelCall{}, ToolCall{}, Notice{}, Incident{}, Delivered{},
	Message{}, Wait{}, InboxRead{}, TrialReserved{}, Trial{}, ContactsClosed{},
	GradingRequested{}, GradingStarted{}, GradingFailed{}, Graded{}, Annotation{},
)

func indexByKind(payloads ...Payload) map[Kind]reflect.Type {
	types := make(map[Kind]reflect.Type, len(payloads))
	for _, payload := range payloads {
		if _, taken := types[payload.Kind()]; taken {
			panic("event: two payloads of kind " + payload.Kind())
		}
		types[payload.Kind()] = reflect.TypeOf(payload)
	}
	return types
}

// Kinds lists the kinds that this version knows.
func Kinds() []Kind { return slices.Sorted(maps.Keys(payloadTypes)) }

// Blank returns a pointer to an empty payload of the kind, or nil if the kind is unknown.
func Blank(kind Kind) Payload {
	payloadType, known := payloadTypes[kind]
	if !known {
		return nil
	}
	return reflect.New(payloadType).Interface().(Payload)
}
