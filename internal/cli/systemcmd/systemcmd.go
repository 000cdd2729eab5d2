// Package systemcmd holds the commands about the installation itself.
package systemcmd

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/version"
)

// Commands returns the group's commands.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{doctorCommand(a), {
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		Run: func(*cobra.Command, []string) {
			fmt.Fprintf(a.Out, "fdegym %s (events v%d, %s, %s/%s)\n", version.Product, event.SchemaVersion, runtime.Version(), runtime.GOOS, runtime.GOARCH)
		},
	}}
}
