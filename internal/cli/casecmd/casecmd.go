// Package casecmd holds the commands that list, check and start scenarios.
package casecmd

import (
	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
)

// Commands returns the group's commands.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{tasksCommand(a), newCommand(a), validateCommand(a), workspaceCommand(a), kitCommand(a)}
}
