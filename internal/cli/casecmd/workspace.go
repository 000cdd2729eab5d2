package casecmd

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/pyhost"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/userinput"
	"github.com/fdegym/fdegym/pkg/workspace"
)

func workspaceCommand(a *app.App) *cobra.Command {
	request := planner.Defaults()
	var solution string
	cmd := &cobra.Command{
		Use:   "workspace TASK DIR",
		Short: "Build a task's workspace, to read it as an agent would",
		Long: `Build a task's workspace, to read it as an agent would.

DIR must be new or empty. It gets what the scenario builds, and TASK.md. Nothing is served or
logged, so bin/ask, bin/pilot and the files that lead to the gateway and services are left out; to
use those, play the task. A scenario's name alone means its base variant.`,
		Example:           "  fdegym workspace dock_detention look --level L0 --solution oracle",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: app.CompleteTasks,
	}
	flags := cmd.Flags()
	app.ScenariosFlag(cmd, &request.Scenarios)
	flags.StringVarP(&request.Levels[0], "level", "l", request.Levels[0], "`level` of the brief")
	flags.Int64Var(&request.WorldSeeds[0], "world-seed", 0, "`seed` of the world")
	flags.StringVar(&solution, "solution", "", "`name` of a solution to apply, such as oracle")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		task, dir := args[0], args[1]
		if !strings.Contains(task, "/") {
			task += "/" + scenario.BaseVariant
		}
		if err := checkVacant(dir); err != nil {
			return err
		}
		request.Tasks = []string{task}
		plan, err := planOne(request, solution)
		if err != nil {
			return app.BadInput(err)
		}
		host, err := pipeline.NewHost(cmd.Context(), a, nil)
		if err != nil {
			return err
		}
		defer host.Close()
		world, err := host.World(cmd.Context(), plan, slices.Collect(maps.Values(plan.Specs()))[0])
		if err != nil {
			return err
		}
		files, err := buildWorkspace(cmd.Context(), world)
		if err != nil {
			return err
		}
		if err := files.Write(dir); err != nil {
			return err
		}
		_, err = fmt.Fprintf(a.Out, "Built %s in %s. Begin with %s.\n", world.Task.Name(), userinput.Printable(dir), workspace.BriefFile)
		return err
	}
	return cmd
}

// planOne plans the one run, never started, whose workspace is wanted.
func planOne(request planner.Request, solution string) (*planner.Plan, error) {
	catalog, err := app.Catalog(request.Scenarios)
	if err != nil {
		return nil, err
	}
	models, err := pipeline.Models()
	if err != nil {
		return nil, err
	}
	agent := event.AgentIdle
	if solution != "" {
		agent = event.AgentSolution + ":" + solution
	}
	if request.Agents, err = planner.Cross([]string{agent}, nil, event.Agent{}); err != nil {
		return nil, err
	}
	plan, err := planner.New(request, catalog, models)
	if err == nil && plan.Size() > 1 {
		err = fmt.Errorf("%s names %d tasks; name one", request.Tasks[0], plan.Size())
	}
	return plan, err
}

func buildWorkspace(ctx context.Context, world *pyhost.World) (filetree.Tree, error) {
	files, err := world.Build(ctx)
	if err != nil {
		return nil, err
	}
	brief, err := workspace.Brief(world.Task, world.Run)
	files[workspace.BriefFile] = filetree.File([]byte(brief))
	if err != nil || world.Run.Agent.Solution == "" {
		return files, err
	}
	// The solution works on a copy, so that one that fails leaves nothing half done.
	dir, remove, err := world.TempDir()
	if err != nil {
		return nil, err
	}
	defer remove()
	if err := files.Write(dir); err != nil {
		return nil, err
	}
	if err := world.Solve(ctx, pyhost.Access{Workspace: dir}, world.Run.Agent.Solution); err != nil {
		return nil, err
	}
	files, _, err = filetree.Read(dir, workspace.SystemFolder, nil)
	return files, err
}
