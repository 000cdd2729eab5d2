// Package runcmd holds the commands that run experiments.
package runcmd

import (
	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
)

// Commands returns the group's commands.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{demoCommand(a), runCommand(a), resumeCommand(a), regradeCommand(a)}
}
