package cli

import (
	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/cli/scorecmd"
)

// groups are the sections of the help, in order.
var groups = []struct {
	title    string
	commands func(*app.App) []*cobra.Command
}{
	{"Score and analyse:", scorecmd.Commands},
}
