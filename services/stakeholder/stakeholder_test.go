package stakeholder

import (
	"fmt"
	"sync"
	"testing"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

func TestReplicasGiveOneAnswerAndChargeOnce(t *testing.T) {
	b := bustest.Start(t, bus.Options{})
	request := contact.Request{
		Source: event.Source{Plan: "p", Run: "p-1", Attempt: 1, Producer: event.Stakeholder},
		Task:   scenariotest.Task(t, "plain/base", nil, b.Blobs("p").Put), Op: contact.Ask, To: "ana", Text: "the rate?",
	}
	replicas := []*service{newService(b, nil), newService(b, nil), newService(b, nil)}
	for n := range 4 {
		request.Key, request.Seen = fmt.Sprint(n), n
		var racing sync.WaitGroup
		// The last replica misses some requests, and has to catch up.
		for _, replica := range replicas[:2+n/3] {
			racing.Go(func() {
				if reply, err := replica.handle(t.Context(), request); err != nil || reply.Seen != n+1 || reply.View.Answer != "It is 3 euros a kilo." {
					t.Errorf("request %d: %+v, %v", n, reply, err)
				}
			})
		}
		racing.Wait()
	}
	request.Key, request.Seen = "delayed", 1
	if reply, _ := newService(b, nil).handle(t.Context(), request); reply.View.Error == "" {
		t.Errorf("a stale request was taken up: %+v", reply)
	}

	stored, err := b.Read(t.Context(), bus.Trace(request.Source), 0)
	var charges []float64
	for _, e := range stored {
		payload, _ := e.Decode()
		charges = append(charges, payload.(*event.Message).Charge)
	}
	if fmt.Sprint(charges) != "[0.01 0.01 0.03 0.03]" {
		t.Errorf("charged %v, %v", charges, err)
	}
}
