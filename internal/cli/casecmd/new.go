package casecmd

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/starter"
	"github.com/fdegym/fdegym/pkg/userinput"
)

const nextSteps = `Wrote the scenario %[1]s. It works as it stands, and is marked private.

  fdegym validate --scenarios %[2]s
      checks it for admission
  fdegym run --scenarios %[2]s -a solution:literal -a walkthrough
      scores the sponsor's request beside a good engineer's work
  fdegym workspace --scenarios %[2]s %[1]s DIR
      shows what an agent is handed

%[3]s says what to change, and in which order.
`

func newCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:   "new NAME",
		Short: "Start a scenario from a small one that works",
		Long: `Start a scenario from a small one that works.

NAME is the folder to write, which must be new or empty. Its last part names the scenario.`,
		Example: "  fdegym new cases/late_fees",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir := args[0]
			absolute, err := filepath.Abs(dir)
			if err != nil {
				return err
			}
			name := filepath.Base(absolute)
			if err := checkVacant(dir); err != nil {
				return err
			}
			if err := starter.CheckName(name); err != nil {
				return app.BadInput(err)
			}
			files, err := starter.Scenario(name)
			if err != nil {
				return err
			}
			if err := files.Write(dir); err != nil {
				return err
			}
			_, err = fmt.Fprint(a.Out, userinput.Printable(fmt.Sprintf(nextSteps, name, userinput.ShellWord(dir), filepath.Join(dir, "README.md"))))
			return err
		},
	}
}
