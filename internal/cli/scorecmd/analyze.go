package scorecmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/report/tables"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// answer returns an analysis's rows for JSON, and the way to lay them out.
type answer func(context.Context, *analysis.Study, eventlog.Reader) (rows any, layout func() table.Table, err error)

func answerOf[T any](compute func(*analysis.Study) []T, layout func([]T) table.Table) answer {
	return func(_ context.Context, study *analysis.Study, _ eventlog.Reader) (any, func() table.Table, error) {
		rows := compute(study)
		return rows, func() table.Table { return layout(rows) }, nil
	}
}

// ofAccounts is answerOf for an analysis of where points went, which has warnings of its own.
func ofAccounts[T any](compute func(*analysis.Study) []T, layout func([]T) table.Table) answer {
	return answerOf(func(study *analysis.Study) []T {
		study.Basis.Warnings = append(study.Basis.Warnings, study.AccountWarnings()...)
		return compute(study)
	}, layout)
}

func unmatched(ctx context.Context, study *analysis.Study, log eventlog.Reader) (any, func() table.Table, error) {
	rows, err := study.Unmatched(ctx, log)
	return rows, func() table.Table { return tables.Unmatched(rows) }, err
}

type namedAnalysis struct {
	name, about string
	answer      answer
}

var analyses = []namedAnalysis{
	{"ladder", "what each vaguer brief costs, on the tasks common to all levels", answerOf((*analysis.Study).Ladder, tables.Ladder)},
	{"discovery", "learning the key facts against delivering on them", answerOf((*analysis.Study).Discoveries, tables.Discovery)},
	{"lost", "tasks that were solved, then lost to contact cost", answerOf((*analysis.Study).LostToContact, tables.LostToContact)},
	{"ensemble", "the best agent on each task", answerOf((*analysis.Study).Ensembles, tables.Ensembles)},
	{"bands", "tasks counted by score", answerOf((*analysis.Study).Bands, tables.Bands)},
	{"matrix", "every scenario by every agent", answerOf((*analysis.Study).Matrix, tables.Matrix)},
	{"effort", "spend, turns, tokens and reasoning against score", answerOf((*analysis.Study).Efforts, tables.Efforts)},
	{"points", "where each agent's points went", ofAccounts((*analysis.Study).Accounts, tables.Accounts)},
	{"run-points", "where each run's points went", ofAccounts((*analysis.Study).RunAccounts, tables.RunAccounts)},
	{"facts", "each scenario's key facts, the most often missed first", answerOf((*analysis.Study).MissedFacts, tables.MissedFacts)},
	{"unmatched", "each scenario's questions that matched no topic", unmatched},
	{"asking", "each agent's unmatched rate and topics per message", answerOf((*analysis.Study).Askings, tables.Askings)},
}

func analyzeCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze NAME [EXP...]",
		Aliases: []string{"analyse"},
		Short:   "Print one of the paper's analyses, or where the points went",
		Long:    "Print one analysis of the named experiments, or of all. NAME is one of:\n",
		Example: "  fdegym analyze points\n  fdegym analyze ladder pilot --format markdown",
	}
	var names []string
	for _, known := range analyses {
		names = append(names, known.name)
		cmd.Long += fmt.Sprintf("\n  %-11s %s", known.name, known.about)
	}
	cmd.ValidArgs = names
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("name an analysis: " + strings.Join(names, ", "))
		}
		if !slices.Contains(names, args[0]) {
			return userinput.Unknown("analysis", args[0], names)
		}
		return nil
	}
	flags, format := addStudyFlags(cmd), table.Flags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return flags.with(cmd.Context(), a, args[1:], func(study *analysis.Study, log eventlog.Reader) error {
			rows, layout, err := analyses[slices.Index(names, args[0])].answer(cmd.Context(), study, log)
			if err != nil {
				return err
			}
			result := struct {
				analysis.Basis
				Analysis string `json:"analysis"`
				Rows     any    `json:"rows"`
			}{study.Basis, args[0], rows}
			return present(a, study, *format, result, func() []table.Table { return []table.Table{layout()} })
		})
	}
	return cmd
}
