// Command fdegym evaluates agents, and people, as forward-deployed engineers.
package main

import (
	"os"

	"github.com/fdegym/fdegym/internal/cli"
)

func main() { os.Exit(cli.Main()) }
