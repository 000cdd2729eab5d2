package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/fdegym/fdegym/deploy/stack/local"
)

// upOrDown starts what is not running of a local cluster, or stops all of it.
func upOrDown(command string, args []string) (err error) {
	stack := &local.Stack{Nodes: 1, Replicas: 1, WithDashboard: true}
	flags := flag.NewFlagSet("stack "+command, flag.ExitOnError)
	flags.StringVar(&stack.Dir, "dir", ".stack", "`folder` for data, logs and process ids")
	flags.StringVar(&stack.Product, "fdegym", "bin/fdegym", "the fdegym `program`")
	_ = flags.Parse(args) // exits on error
	if command == "down" {
		return stack.Down()
	}
	if stack.Self, err = os.Executable(); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	env := filepath.Join(stack.Dir, "env")
	started, err := stack.Up(ctx)
	if len(started) > 0 {
		fmt.Println("Started:", strings.Join(started, ", "))
	}
	if err != nil {
		return err
	}
	fmt.Printf("The cluster is up. To use it: . %s\n", env)
	link, err := stack.DashboardLink()
	if err == nil {
		fmt.Println("Its dashboard:", link)
	}
	return err
}

// serveNATS is nats-server with a configuration file. It runs until it is told to stop.
func serveNATS(config string) error {
	options, err := server.ProcessConfigFile(config)
	if err != nil {
		return err
	}
	nats, err := server.NewServer(options)
	if err != nil {
		return err
	}
	nats.ConfigureLogger()
	nats.Start()
	nats.WaitForShutdown()
	return nil
}
