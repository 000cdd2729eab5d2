package app

import (
	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/scenarios"
)

// ScenariosFlag gives a command --scenarios.
func ScenariosFlag(cmd *cobra.Command, sources *[]string) {
	cmd.Flags().StringArrayVar(sources, "scenarios", nil,
		"`folder` of cases, or one case, in place of the bundled ones; repeatable, and \"bundled\" names those")
	_ = cmd.MarkFlagDirname("scenarios") // it fails only for an unknown flag
}

// Catalog opens the sources that --scenarios named. Its errors are bad input.
func Catalog(sources []string) (*scenario.Catalog, error) {
	catalog, err := scenario.OpenCatalog(scenarios.Files, sources)
	return catalog, BadInput(err)
}

// CompleteTasks offers the names of tasks to a shell.
func CompleteTasks(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	sources, _ := cmd.Flags().GetStringArray("scenarios")
	var names []string
	if catalog, err := Catalog(sources); err == nil {
		tasks, _ := catalog.Select(nil)
		for _, task := range tasks {
			names = append(names, task.Name())
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
