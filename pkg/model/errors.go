package model

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Fault says why a call failed, and so who is to blame.
type Fault int

// The faults. The first three are the provider's or the user's; the others lie in the conversation.
const (
	// Outage is a fault that may pass: the network, a rate limit, a server error.
	Outage Fault = iota + 1
	// Locked is a wrong key or a spent quota.
	Locked
	// Missing is a model or an address that the server does not have.
	Missing
	// Overflow is a conversation that is too long for the model.
	Overflow
	// Garbled is a reply that the server could not make into a message.
	Garbled
	// Rejected is any other request that the provider will never take.
	Rejected
)

// Error is a call that failed. It holds no key.
type Error struct {
	Fault Fault
	// Status is the HTTP status, or 0 if there was no response.
	Status int
	// Model is provider/name.
	Model   string
	Message string

	body             []byte
	retryAfter, took time.Duration
}

func (e *Error) Error() string {
	if e.Status == 0 {
		return e.Model + ": " + e.Message
	}
	return fmt.Sprintf("%s: HTTP %d: %s", e.Model, e.Status, e.Message)
}

// FaultOf returns the fault behind an error, or 0 if it is not a call's.
func FaultOf(err error) Fault {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Fault
	}
	return 0
}

// IsFatal reports whether no call can succeed until the user acts: the key is wrong, the quota is
// spent, or there is no such model.
func IsFatal(err error) bool { return FaultOf(err) == Locked || FaultOf(err) == Missing }

// Providers agree on few codes, so their words must be read too. An error may quote the request:
// lockedCode and lockedWords are anchored so that no conversation can halt an experiment.
var (
	lockedCode    = regexp.MustCompile(`^(insufficient_quota|invalid_api_key|billing_\w+|authentication_error)$`)
	lockedWords   = regexp.MustCompile(`(?i)^(you exceeded your current quota|your credit balance is too low|you have reached your (specified )?(workspace )?api usage limits|key limit exceeded)`)
	overflowWords = regexp.MustCompile(`(?i)context[ _](length|window|size|limit)|(prompt|input) is too long|maximum model length`)
	garbledWords  = regexp.MustCompile(`(?i)tool_use_failed|error parsing tool call|failed to parse (tool call|input)|model produced output that does not match`)
	policyWords   = regexp.MustCompile(`(?i)invalid_prompt|content_(filter|policy)|was flagged`)
)

// failureOf reads an error response. Its status may be 200.
func failureOf(status int, body []byte) *Error {
	root := parse(body)
	detail := root.Get("error")
	if !detail.IsObject() {
		detail = root
	}
	message := cmp.Or(detail.Get("message").Str, root.Get("error").Str, strings.TrimSpace(string(body)), http.StatusText(status))
	code, kind := detail.Get("code"), detail.Get("type").Str
	failure := &Error{Fault: Rejected, Status: status, Message: message, body: body}

	words := message + " " + code.Str + " " + kind + " " + detail.Get("metadata.raw").Str
	if status == http.StatusOK && code.Type == gjson.Number && (code.Num == 401 || code.Num == 402) {
		status = int(code.Num)
	}
	switch {
	case status == http.StatusUnauthorized, status == http.StatusPaymentRequired,
		lockedCode.MatchString(code.Str), lockedCode.MatchString(kind), lockedWords.MatchString(message):
		failure.Fault = Locked
	case status == http.StatusTooManyRequests:
		failure.Fault = Outage
	case garbledWords.MatchString(words):
		failure.Fault = Garbled
	case status == http.StatusRequestEntityTooLarge, overflowWords.MatchString(words):
		failure.Fault = Overflow
	case policyWords.MatchString(words):
		failure.Fault = Rejected
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, status/100 == 3:
		failure.Fault = Missing
	case status/100 != 4, status == http.StatusForbidden, status == http.StatusRequestTimeout, status == http.StatusConflict:
		failure.Fault = Outage
	}
	return failure
}

// malformed is a response with status 200 that holds no reply.
func malformed(why string) *Error {
	return &Error{Fault: Outage, Status: http.StatusOK, Message: why}
}
