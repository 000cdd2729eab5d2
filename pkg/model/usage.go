package model

import (
	"math"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/pkg/event"
)

// meter is a provider's account of one call.
type meter struct {
	prompt, cached, completion, reasoning int64
	// written counts the prompt tokens that went into the cache; keptLong, those of them that
	// stay there for an hour.
	written, keptLong int64
	// raw is the usage object, which may hold the provider's own figure in dollars.
	raw gjson.Result
}

func count(tokens gjson.Result) int64 { return int64(min(max(tokens.Num, 0), math.MaxInt32)) }

// usage prices the call. With no figure from the provider, and no price or no count, it has none.
func (m meter) usage(price *event.Price) event.Usage {
	const (
		// Anthropic charges twice the input price for an hour in the cache.
		keptLongFactor = 2
		// A provider's figure above this is junk, and could overflow a sum.
		mostUSD = 1e6
	)
	usage := event.Usage{PromptTokens: m.prompt, CachedTokens: m.cached, CompletionTokens: m.completion, ReasoningTokens: m.reasoning}
	cost := m.raw.Get("cost")
	if m.raw.Get("is_byok").Bool() {
		cost.Num += m.raw.Get("cost_details.upstream_inference_cost").Num
	}
	switch {
	case cost.Type == gjson.Number && cost.Num >= 0 && cost.Num < mostUSD:
		usage.USD = new(cost.Num)
	case price != nil && m.prompt+m.completion > 0:
		usage.USD = new((float64(max(m.prompt-m.cached-m.written, 0))*price.Input +
			float64(m.cached)*price.CacheRead +
			float64(max(m.written-m.keptLong, 0))*price.CacheWrite +
			float64(m.keptLong)*keptLongFactor*price.Input +
			float64(m.completion)*price.Output) / 1e6)
	}
	return usage
}
