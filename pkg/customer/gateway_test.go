package customer

import (
	"cmp"
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/model/modeltest"
	"github.com/fdegym/fdegym/pkg/pyhost"
)

func TestADeliveryThatGivesUpOnAThrottledCallIsNotToBlame(t *testing.T) {
	caller, giveUp := context.WithCancel(t.Context())
	provider := modeltest.Serve(t, func(n int, _ modeltest.Request) modeltest.Step {
		if n == 0 {
			return modeltest.Fail(http.StatusTooManyRequests, "rate_limit", "slow down")
		}
		giveUp()
		return modeltest.Say("too late")
	})
	models, err := model.NewRegistry(provider.Getenv)
	if err != nil {
		t.Fatal(err)
	}
	var fault error
	site := &Site{Config: Config{
		World: &pyhost.World{Run: event.RunPlanned{Conditions: event.Conditions{CaseModel: "openai/m"}}},
		Mode:  Prod, Models: models, Broke: func(err error) { fault = cmp.Or(fault, err) },
		Record: func(context.Context, time.Time, event.Payload) error { return nil },
	}}
	g := &gateway{site: site, log: t.TempDir() + "/log", turns: semaphore.NewWeighted(1), meter: meter{MaxCalls: 1, MaxUSD: 1}}
	body := strings.NewReader(`{"messages": [{"role": "user", "content": "hello"}]}`)
	g.chat(t.Context(), httptest.NewRecorder(), httptest.NewRequestWithContext(caller, http.MethodPost, "/", body))
	if fault == nil || !strings.Contains(fault.Error(), "waiting for the model's provider") {
		t.Errorf("got %v", fault)
	}
}
