// Package mcpserver offers one run as a Model Context Protocol server.
package mcpserver

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fdegym/fdegym/internal/gym"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/pkg/toolbox"
	"github.com/fdegym/fdegym/pkg/version"
)

const closingWords = "\nThis brief is also in TASK.md. When your work is done, call the submit tool.\n"

type submission struct {
	Summary string `json:"summary,omitempty" jsonschema:"What you delivered, in a few sentences."`
}

// New returns a server with the five tools and submit. Each call asks run for the run's id.
func New(g *gym.Gym, brief string, run func() (string, error)) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "fdegym", Version: version.Product}, &mcp.ServerOptions{Instructions: brief + closingWords})
	// The toolbox checks the arguments, so that a bad call is answered and recorded as for any agent.
	use := func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		var result steps.Result
		id, err := run()
		if err == nil {
			result, err = g.Use(ctx, id, event.ToolRequest{Name: request.Params.Name, Arguments: string(request.Params.Arguments)})
		}
		if errors.Is(err, steps.ErrOver) {
			err = errors.New("the run is over; the submit tool says how it ended")
		}
		if err != nil {
			result = steps.Result{Output: "error: " + err.Error(), Failed: true}
		}
		return textResult(result.Output, result.Failed), nil
	}
	for _, tool := range toolbox.Definitions() {
		server.AddTool(&mcp.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.Schema}, use)
	}
	mcp.AddTool(server, &mcp.Tool{
		Name: "submit", Description: "Hand over the workspace as it stands, once the task in TASK.md is done, and get the verdict. This ends the run.",
	}, func(ctx context.Context, _ *mcp.CallToolRequest, in submission) (*mcp.CallToolResult, steps.Verdict, error) {
		id, err := run()
		if err != nil {
			return nil, steps.Verdict{}, err
		}
		verdict, err := g.Submit(ctx, id, in.Summary)
		return textResult(gym.Describe(verdict), verdict.Score == nil), verdict, err
	})
	return server
}

func textResult(text string, failed bool) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: failed}
}
