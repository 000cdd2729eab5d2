package model

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/userinput"
)

var reasoningWords = []string{ReasoningOff, "minimal", "low", "medium", "high", "xhigh", "max"}

// thinkingTokens returns the budget that a reasoning setting gives, or 0 if it is a word.
func thinkingTokens(reasoning string) int64 {
	tokens, err := strconv.ParseUint(reasoning, 10, 31)
	if err != nil {
		return 0
	}
	return int64(tokens)
}

func checkSettings(vendor, reasoning string, sampling event.Sampling) error {
	const leastAnthropicBudget = 1024
	within := func(value *float64, most float64) bool { return value == nil || *value >= 0 && *value <= most }
	tokens := thinkingTokens(reasoning)
	switch {
	case reasoning != "" && tokens == 0 && !slices.Contains(reasoningWords, reasoning):
		return userinput.Unknown("reasoning", reasoning, reasoningWords)
	case tokens > 0 && vendor == vendorOpenAI:
		return errors.New("reasoning must be an effort, such as low or high, not a number of tokens")
	case vendor == vendorAnthropic && reasoning == "minimal":
		return errors.New("the least reasoning effort is low, not minimal")
	case vendor == vendorAnthropic && tokens > 0 && tokens < leastAnthropicBudget:
		return fmt.Errorf("reasoning needs at least %d tokens", leastAnthropicBudget)
	case !within(sampling.Temperature, 2):
		return errors.New("temperature must be from 0 to 2")
	case !within(sampling.TopP, 1):
		return errors.New("top_p must be from 0 to 1")
	case sampling.MaxTokens < 0:
		return errors.New("max_tokens must be above 0")
	case sampling.MaxTokens > 0 && tokens >= int64(sampling.MaxTokens):
		return fmt.Errorf("reasoning of %d tokens leaves no room in a reply of %d; raise max_tokens", tokens, sampling.MaxTokens)
	}
	return nil
}
