package stepcmd

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/cli/stepcmd/mcpserver"
	"github.com/fdegym/fdegym/internal/gym"
	"github.com/fdegym/fdegym/pkg/steps"
)

const mcpPath = "/mcp"

func mcpCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp TASK",
		Short: "Serve one run of a task to an MCP client",
		Long: `Serve one run of a task to an MCP client, with the five tools and submit. The brief is the
server's instructions. The run starts with the first call of a tool, and counts from then on.

With --addr it serves streamable HTTP and prints the URL. Requests then need the bearer token in
$` + tokenVariable + `, or else the one that is printed on stderr.`,
		Example: `  fdegym mcp dock_detention --name pilot --agent my-client
  fdegym mcp dock_detention --addr 127.0.0.1:8391`,
	}
	options, rejoined := runFlags(a, cmd, "mcp"), taskOrRun(cmd)
	address := cmd.Flags().String("addr", "", "serve streamable HTTP on this `host:port` (default: stdio)")
	cmd.RunE = inGym(a, func(ctx context.Context, g *gym.Gym, args []string) (err error) {
		var (
			brief   string
			current atomic.Pointer[string]
		)
		run := func() (string, error) { return *rejoined, nil }
		if *rejoined != "" {
			current.Store(rejoined)
			brief, err = g.Brief(ctx, *rejoined)
		} else {
			// Clients start a server just to list its tools, which must not leave a run that counts.
			brief, err = g.Preview(ctx, options(args[0]))
			run = sync.OnceValues(func() (string, error) {
				started, err := g.Start(ctx, options(args[0]))
				if err == nil {
					current.Store(&started.Run)
					a.Warn(started.Warnings)
					fmt.Fprintf(a.Err, "Started run %s in experiment %s.\n", started.Run, started.Experiment)
				}
				return started.Run, err
			})
		}
		if err != nil {
			return err
		}
		err = serveMCP(ctx, a, mcpserver.New(g, brief, run), *address)
		if id := current.Load(); id != nil && g.Pending(context.WithoutCancel(ctx), *id) {
			printLeftOpen(a, "mcp", *id)
		}
		return err
	})
	return cmd
}

func serveMCP(ctx context.Context, a *app.App, server *mcp.Server, address string) error {
	if address == "" {
		err := server.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(a.In), Writer: unclosed{a.Out}, MaxLineLength: steps.MaxRequestBytes})
		if ctx.Err() != nil {
			return nil //nolint:nilerr // a signal is how a client stops its server
		}
		return err
	}
	routes := http.NewServeMux()
	// The run is the only state, so any number of clients may come and go.
	routes.Handle(mcpPath, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, MaxRequestBodyBytes: steps.MaxRequestBytes}))
	return serveHTTP(ctx, a, address, mcpPath, routes)
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }
