package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"github.com/anthropics/anthropic-sdk-go/v2"
	anthropicoption "github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/openai/openai-go/v3"
	openaioption "github.com/openai/openai-go/v3/option"
)

// The vendors. Each has one key, one address and one queue.
const (
	vendorOpenAI     = "openai"
	vendorAnthropic  = "anthropic"
	vendorOpenRouter = "openrouter"
)

var defaultAddresses = map[string]string{
	vendorOpenAI:     "https://api.openai.com/v1",
	vendorAnthropic:  "https://api.anthropic.com",
	vendorOpenRouter: "https://openrouter.ai/api/v1",
}

// provider is what the first part of a model's name stands for.
type provider struct {
	vendor string
	// formats are those that an agent program may use. Chat uses the first.
	formats []format
}

var providers = map[string]provider{
	"openai":           {vendorOpenAI, []format{chatFormat{}, responsesFormat{}}},
	"openai-responses": {vendorOpenAI, []format{responsesFormat{}, chatFormat{}}},
	"anthropic":        {vendorAnthropic, []format{messagesFormat{}}},
	"openrouter":       {vendorOpenRouter, []format{chatFormat{}, responsesFormat{}, messagesFormat{}}},
}

// account is the user's access to one vendor.
type account struct {
	vendor, key, address string
	// slots holds a token for each call in flight.
	slots chan struct{}
	http  *http.Client
}

func newAccount(vendor string, getenv func(string) string, concurrency int) *account {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: concurrency, IdleConnTimeout: idleTimeout}
	a := &account{
		vendor: vendor,
		slots:  make(chan struct{}, concurrency),
		http: &http.Client{
			Transport: bounded{transport},
			// A redirect would carry the key to an address that the user did not give.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
	a.key = strings.TrimSpace(getenv(a.keyVariable()))
	a.address = cmp.Or(strings.TrimRight(strings.TrimSpace(getenv(a.addressVariable())), "/"), defaultAddresses[vendor])
	return a
}

func (a *account) keyVariable() string     { return strings.ToUpper(a.vendor) + "_API_KEY" }
func (a *account) addressVariable() string { return strings.ToUpper(a.vendor) + "_BASE_URL" }

// official reports whether calls go to the vendor, and not to a server of the user's choosing.
func (a *account) official() bool { return a.address == defaultAddresses[a.vendor] }

// check quotes neither variable: a key is sometimes pasted into the wrong one.
func (a *account) check() error {
	address, err := url.Parse(a.address)
	switch {
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return fmt.Errorf("%s must be an address that starts with http:// or https://", a.addressVariable())
	case a.key == "" && a.official():
		return fmt.Errorf("%s is not set; set it, or set %s to a server that needs no key", a.keyVariable(), a.addressVariable())
	case strings.ContainsFunc(a.key, func(r rune) bool { return r < ' ' || r >= unicode.MaxASCII }):
		return fmt.Errorf("%s holds a character that no key has; paste it again", a.keyVariable())
	}
	return nil
}

// post makes one request through the vendor's SDK. A response is returned whatever its status.
// The clients are built without the SDKs' defaults, which would read other credentials from the
// process's environment and send them to any address.
func (a *account) post(ctx context.Context, path string, header http.Header, body []byte) (*http.Response, error) {
	var response *http.Response
	var err error
	if a.vendor == vendorAnthropic {
		options := []anthropicoption.RequestOption{
			anthropicoption.WithoutEnvironmentDefaults(), anthropicoption.WithBaseURL(a.address + "/"),
			anthropicoption.WithHTTPClient(a.http), anthropicoption.WithMaxRetries(0),
		}
		if a.key != "" {
			options = append(options, anthropicoption.WithHeader("X-Api-Key", a.key))
		}
		for name := range header {
			options = append(options, anthropicoption.WithHeader(name, header.Get(name)))
		}
		client := anthropic.NewClient(options...)
		err = client.Post(ctx, "v1/"+path, body, &response)
	} else {
		client := openai.Client{Options: []openaioption.RequestOption{
			openaioption.WithBaseURL(a.address + "/"), openaioption.WithAPIKey(a.key),
			openaioption.WithHTTPClient(a.http), openaioption.WithMaxRetries(0),
		}}
		for name := range header {
			client.Options = append(client.Options, openaioption.WithHeader(name, header.Get(name)))
		}
		err = client.Post(ctx, path, body, &response)
	}
	if response != nil {
		return response, nil
	}
	// The address in a url.Error may hold a secret.
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return nil, err
}

// hideKey blanks the key if it has at least the given length.
func (a *account) hideKey(text string, shortest int) string {
	if len(a.key) < shortest {
		return text
	}
	return strings.ReplaceAll(text, a.key, "[key]")
}

// bounded keeps an endless response from filling memory.
type bounded struct{ http.RoundTripper }

func (b bounded) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := b.RoundTripper.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, mostResponseBytes)
	}
	return response, err
}
