// Package scorecmd holds the commands that score and analyse the log.
package scorecmd

import (
	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
)

// Commands returns the group's commands.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{scoreCommand(a), showCommand(a), compareCommand(a), sweepCommand(a), analyzeCommand(a), reportCommand(a)}
}
