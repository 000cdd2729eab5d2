package model_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/fdegym/fdegym/pkg/model/modeltest"
)

func TestRelayWithholdsWhatTheProviderWouldRun(t *testing.T) {
	const request = `"messages":[{"role":"user","content":"Hi."}],"input":"Hi.","max_tokens":9,"models":["other"],"plugins":[{"id":"web"}],"mcp_servers":[{}],"service_tier":"priority"`
	for _, test := range []struct{ path, tools, want string }{
		{"chat/completions", `[{"type":"function","type":"openrouter:web_search"}]`, `["m"]`},
		{"responses", `[{"type":"web_search"},{"type":"function","name":"own"},{"type":"namespace","tools":[{"type":"mcp"}]}]`, `["m",["own"],"auto"]`},
		{"messages", `[{"name":"own"},{"type":"web_fetch_20250910","name":"web"},{"type":"bash_20250124","name":"bash"}]`, `["m",["own","bash"],"auto"]`},
	} {
		server := modeltest.Play(t, hello)
		relay, err := registry(t, server, nil).Relay("openrouter/m", nil)
		if err != nil {
			t.Fatal(err)
		}
		header := http.Header{"Anthropic-Version": {"2023-06-01"}, "Cookie": {"crumb"}}
		relayed, err := relay.Accept(test.path, header, []byte(`{"model":"a","model":"b",`+request+`,"tool_choice":"auto","tools":`+test.tools+`}`))
		if err == nil {
			_, _, err = relayed.Send(t.Context(), nil)
		}
		if err != nil {
			t.Fatal(err)
		}
		sent := server.Requests()[0]
		if got := sent.Get("[model,tools.#.name,tool_choice,models,plugins,mcp_servers,service_tier]").Raw; got != test.want || sent.Header.Get("Cookie") != "" {
			t.Errorf("%s: sent %s with %v, want %s", test.path, got, sent.Header, test.want)
		}
	}
}

func TestRelayRefusesSuchToolsInsideAConversation(t *testing.T) {
	relay, err := registry(t, modeltest.Play(t, hello), nil).Relay("openrouter/m", nil)
	if err != nil {
		t.Fatal(err)
	}
	for path, body := range map[string]string{
		"responses": `{"input":[{"role":"user","content":"Hi."},{"type":"additional_tools","tools":[{"type":"%s"}]}]}`,
		"messages":  `{"messages":[{"content":"Hi."},{"content":[{"text":"Hi."},{"type":"tool_addition","tool":{"definition":{"type":"%s"}}}]}]}`,
	} {
		for kind, refused := range map[string]bool{"custom": false, "web_search": true} {
			if _, err := relay.Accept(path, nil, fmt.Appendf(nil, body, kind)); (err != nil) != refused {
				t.Errorf("%s with a %s tool: error %v", path, kind, err)
			}
		}
	}
}
