package cli

import (
	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/cli/casecmd"
	"github.com/fdegym/fdegym/internal/cli/clustercmd"
	"github.com/fdegym/fdegym/internal/cli/logcmd"
	"github.com/fdegym/fdegym/internal/cli/runcmd"
	"github.com/fdegym/fdegym/internal/cli/scorecmd"
	"github.com/fdegym/fdegym/internal/cli/stepcmd"
	"github.com/fdegym/fdegym/internal/cli/systemcmd"
)

// groups are the sections of the help, in order.
var groups = []struct {
	title    string
	commands func(*app.App) []*cobra.Command
}{
	{"Run:", runcmd.Commands},
	{"Work a task step by step:", stepcmd.Commands},
	{"Score and analyse:", scorecmd.Commands},
	{"Query and move the log:", logcmd.Commands},
	{"Scenarios:", casecmd.Commands},
	{"Watch and serve:", clustercmd.Commands},
	{"This installation:", systemcmd.Commands},
}
