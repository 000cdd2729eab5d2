package stepcmd_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

func TestMCPOverStdio(t *testing.T) {
	u := newUser(t, nil)
	server := func() mcp.Transport {
		return &mcp.CommandTransport{Command: u.Command("mcp", "plain", "--scenarios", "cases", "--name", "served")}
	}
	// A client that only looks leaves no run.
	u.Must(u.connect(server()).Close())
	u.workOverMCP(u.connect(server()))
}

func TestMCPOverHTTP(t *testing.T) {
	u := newUser(t, nil)
	run := u.Start("--name", "served")
	url, _ := u.Serve("mcp", "--run", run)
	u.request(http.MethodPost, url, "wrong", "{}", 401)
	u.workOverMCP(u.connect(&mcp.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: withToken{}}}))
}

type withToken struct{}

func (withToken) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+token)
	return http.DefaultTransport.RoundTrip(request)
}

func (u *user) connect(transport mcp.Transport) *mcp.ClientSession {
	u.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(u.Context(), transport, nil)
	u.Must(err)
	u.Contains(session.InitializeResult().Instructions, "Raise the flat fee to 6.")
	listed, err := session.ListTools(u.Context(), nil)
	u.Must(err)
	var names []string
	for _, tool := range listed.Tools {
		names = append(names, tool.Name)
	}
	if slices.Sort(names); !slices.Equal(names, []string{"edit_file", "list_files", "read_file", "run_command", "submit", "write_file"}) {
		u.Errorf("the tools are %v", names)
	}
	return session
}

func (u *user) workOverMCP(session *mcp.ClientSession) {
	u.Helper()
	defer session.Close()
	call := func(tool string, arguments map[string]string) string {
		result, err := session.CallTool(u.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
		u.Must(err)
		encoded, err := json.Marshal(result)
		u.Must(err)
		return string(encoded)
	}
	answer, mistake := call("run_command", map[string]string{"command": question}), call("read_file", map[string]string{})
	u.Contains(answer, "3 euros")
	u.Contains(mistake, "needs the argument", `"isError":true`)
	u.RevealsNothing(answer + mistake + call("write_file", map[string]string{"path": "system/fees.py", "content": solution}))
	verdict := call("submit", map[string]string{"summary": "Both rules."})
	u.JSON(verdict, "structuredContent.[score,resolved]", "[0.99,true]")
	u.Contains(call("list_files", nil), "the run is over")
	u.JSON(u.Fdegym(0, "score", "served", "--runs", "--json").Stdout, "runs.#.run", "["+gjson.Get(verdict, "structuredContent.run").Raw+"]")
}
