package casecmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/scenario"
)

type listedTask struct {
	Task       string   `json:"task"`
	Scenario   string   `json:"scenario"`
	Variant    string   `json:"variant"`
	Sector     string   `json:"sector"`
	Levels     []string `json:"levels"`
	People     int      `json:"people"`
	Title      string   `json:"title"`
	Customer   string   `json:"customer"`
	Difficulty string   `json:"difficulty"`
	Private    bool     `json:"private"`
}

func tasksCommand(a *app.App) *cobra.Command {
	var sources []string
	var asJSON bool
	cmd := &cobra.Command{Use: "tasks [TASK…]", Short: "List the tasks", ValidArgsFunction: app.CompleteTasks}
	app.ScenariosFlag(cmd, &sources)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.RunE = func(_ *cobra.Command, patterns []string) error {
		catalog, err := app.Catalog(sources)
		if err != nil {
			return err
		}
		tasks, err := catalog.Select(patterns)
		if err != nil {
			return app.BadInput(err)
		}
		if !asJSON {
			return taskTable(tasks).Write(a.Out, table.Text)
		}
		listed := make([]listedTask, len(tasks))
		for i, task := range tasks {
			s, e := task.Scenario, task.Scenario.Engagement
			listed[i] = listedTask{task.Name(), s.ID, task.Variant, e.Sector, s.Levels, len(task.Cast.People), e.Title, e.Customer, e.Difficulty, e.Private}
		}
		return table.WriteJSON(a.Out, listed)
	}
	return cmd
}

func taskTable(tasks []*scenario.Task) table.Table {
	listing := table.Table{Columns: table.Columns("task", "sector", "difficulty", "levels", "people", "title")}
	scenarios := map[string]bool{}
	for _, task := range tasks {
		s := task.Scenario
		listing.Add(task.Name(), s.Engagement.Sector, s.Engagement.Difficulty, s.Levels, len(task.Cast.People), s.Engagement.Title)
		scenarios[s.ID] = true
	}
	listing.Notes = []string{fmt.Sprintf("Tasks: %d. Scenarios: %d.", len(tasks), len(scenarios))}
	return listing
}
