package model

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// The variables that are not a provider's own.
const (
	pricesVariable      = "FDEGYM_PRICES"
	concurrencyVariable = "FDEGYM_MODEL_CONCURRENCY"
	backoffVariable     = "FDEGYM_MODEL_BACKOFF"
)

// Registry knows the providers, their keys and the prices. It is safe for concurrent use. The cap
// on concurrent calls holds for one registry, so a process should have only one.
type Registry struct {
	accounts map[string]*account
	listings map[string]Listing
	backoff  time.Duration

	mu      sync.Mutex
	clients map[string]*client
}

// NewRegistry reads the providers' variables and the price file. It calls nobody.
func NewRegistry(getenv func(string) string) (*Registry, error) {
	r := &Registry{accounts: map[string]*account{}, clients: map[string]*client{}, backoff: defaultBackoff}
	concurrency := defaultConcurrency
	var err error
	if text := getenv(concurrencyVariable); text != "" {
		if concurrency, err = strconv.Atoi(text); err != nil || concurrency < 1 {
			return nil, fmt.Errorf("%s: %q is not a whole number above 0", concurrencyVariable, text)
		}
	}
	if text := getenv(backoffVariable); text != "" {
		if r.backoff, err = time.ParseDuration(text); err != nil || r.backoff <= 0 || r.backoff > longestWait {
			return nil, fmt.Errorf("%s: %q is not a time such as 2s, above 0 and at most %s", backoffVariable, text, longestWait)
		}
	}
	if r.listings, err = loadListings(getenv(pricesVariable)); err != nil {
		return nil, fmt.Errorf("%s: %w", pricesVariable, err)
	}
	for vendor := range defaultAddresses {
		r.accounts[vendor] = newAccount(vendor, getenv, concurrency)
	}
	return r, nil
}

// split reads provider/name.
func split(name string) (provider, string, error) {
	prefix, id, _ := strings.Cut(name, "/")
	if strings.TrimSpace(id) == "" {
		return provider{}, "", fmt.Errorf("model %q must be written provider/name, as in openai/gpt-5.4-mini", name)
	}
	found, known := providers[prefix]
	if !known {
		return found, "", userinput.Unknown("provider", prefix, slices.Sorted(maps.Keys(providers)))
	}
	return found, id, nil
}

// Check says why the model, named as provider/name, cannot be called. It calls nobody.
func (r *Registry) Check(name string) error {
	_, err := r.client(name)
	return err
}

// Client returns the model of that name. Its errors are those of Check.
func (r *Registry) Client(name string) (Client, error) {
	c, err := r.client(name)
	if err != nil {
		return nil, err
	}
	return c, nil
}

func (r *Registry) client(name string) (*client, error) {
	p, id, err := split(name)
	if err != nil {
		return nil, err
	}
	if err := r.accounts[p.vendor].check(); err != nil {
		return nil, fmt.Errorf("model %s: %w", name, err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.clients[name] == nil {
		r.clients[name] = &client{
			name: name, id: id, formats: p.formats, account: r.accounts[p.vendor], listing: r.Listing(name), backoff: r.backoff,
		}
	}
	return r.clients[name], nil
}

// Listing returns what the price file says of a model: nothing, if it is not there.
func (r *Registry) Listing(name string) Listing {
	p, id, err := split(name)
	if err != nil {
		return Listing{}
	}
	return r.listings[p.vendor+"/"+id]
}

// CanLimitSpend reports whether the model's calls will have a price, from the price file or from
// the provider. Without one, no dollar limit can be enforced.
func (r *Registry) CanLimitSpend(name string) bool {
	p, _, err := split(name)
	return err == nil && (p.vendor == vendorOpenRouter || r.Listing(name).Price != nil)
}

// Freeze checks an agent's model settings and fills in today's price. It needs no key, which in a
// cluster only the adapters have.
func (r *Registry) Freeze(agent event.Agent) (event.Agent, error) {
	if agent.Model == "" {
		return agent, nil
	}
	p, _, err := split(agent.Model)
	if err != nil {
		return agent, err
	}
	if err := checkSettings(p.vendor, agent.Reasoning, agent.Sampling); err != nil {
		return agent, fmt.Errorf("model %s: %w", agent.Model, err)
	}
	if agent.Price == nil {
		agent.Price = r.Listing(agent.Model).Price
	}
	return agent, nil
}
