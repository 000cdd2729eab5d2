// Command stack runs the servers that fdegym needs on one machine, for tests and development.
//
//	stack up|down [--dir DIR] [--fdegym PROGRAM]
//	stack nats CONFIG
//	stack clickhouse [--data DIR] [--port N] [--http-port N] [--die-with-parent]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/fdegym/fdegym/deploy/stack/clickhouse"
)

func main() {
	var err error
	switch args := os.Args[1:]; {
	case len(args) > 0 && args[0] == "clickhouse":
		err = serveClickHouse(args[1:])
	case len(args) > 0 && (args[0] == "up" || args[0] == "down"):
		err = upOrDown(args[0], args[1:])
	case len(args) == 2 && args[0] == "nats":
		err = serveNATS(args[1])
	case len(args) > 1 && args[0] == clickhouse.EngineCommand:
		err = clickhouse.RunEngine(args[1], args[2:])
	default:
		fmt.Fprintln(os.Stderr, "usage: stack up|down|clickhouse [--help], or stack nats CONFIG")
		os.Exit(2)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "stack:", err)
		os.Exit(1)
	}
}

// serveClickHouse prints the server's URL once it is up, and runs until it is told to stop.
func serveClickHouse(args []string) error {
	var options clickhouse.Options
	flags := flag.NewFlagSet("stack clickhouse", flag.ExitOnError)
	flags.StringVar(&options.Data, "data", "", "data `folder` (default: a temporary one, removed at exit)")
	flags.IntVar(&options.Port, "port", 0, "port of the native protocol (default: a free one)")
	flags.IntVar(&options.HTTPPort, "http-port", 0, "port of the HTTP interface (default: none)")
	dieWithParent := flags.Bool("die-with-parent", false, "stop when standard input, a pipe that the parent holds, closes")
	_ = flags.Parse(args) // exits on error
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if *dieWithParent {
		go func() {
			_, _ = io.Copy(io.Discard, os.Stdin)
			stop()
		}()
	}
	err := clickhouse.Serve(ctx, options, func(url string) { fmt.Println(url) })
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
