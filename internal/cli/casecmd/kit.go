package casecmd

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/starter"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/userinput"
)

func kitCommand(a *app.App) *cobra.Command {
	var variant string
	var seed int64
	cmd := &cobra.Command{
		Use:   "kit DIR",
		Short: "Set up a scenario's folder for your own editor and shell",
		Long: `Set up a scenario's folder for your own editor and shell.

DIR/.kit gets the modules that case code can import (fdekit, llm and judge) and the JSON Schemas of
the case files. Runs never read that copy. The output sets the variables under which a shell can
import the scenario's modules and run its solutions. Nothing that you start there is sandboxed.`,
		Example: `  eval "$(fdegym kit . --variant club_terms)"`,
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&variant, "variant", scenario.BaseVariant, "`name` of the variant whose parameters are set")
	cmd.Flags().Int64Var(&seed, "world-seed", 0, "`seed` of the world")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		dir, err := filepath.Abs(args[0])
		if err != nil {
			return err
		}
		task, err := taskIn(dir, variant)
		if err != nil {
			return app.BadInput(err)
		}
		files, err := starter.Kit()
		if err != nil {
			return err
		}
		if err := files.Write(dir); err != nil {
			return err
		}
		for _, variable := range [][2]string{
			{"PYTHONPATH", filepath.Join(dir, scenario.AuthorsFolder) + ":" + dir},
			{"FDEGYM_VARIANT", variant},
			{"FDEGYM_VARIANT_PARAMS", string(task.Params)},
			{"FDEGYM_WORLD_SEED", strconv.FormatInt(seed, 10)},
		} {
			fmt.Fprintf(a.Out, "export %s=%s\n", variable[0], userinput.ShellWord(variable[1]))
		}
		return nil
	}
	return cmd
}

func taskIn(dir, variant string) (*scenario.Task, error) {
	catalog, err := app.Catalog([]string{dir})
	if err != nil {
		return nil, err
	}
	if !slices.Contains(catalog.Dirs(), dir) {
		return nil, fmt.Errorf("%s is a folder of scenarios; name one of them, such as %s", dir, catalog.IDs()[0])
	}
	s, err := catalog.Load(filepath.Base(dir))
	if err != nil {
		return nil, err
	}
	return s.Task(variant)
}
