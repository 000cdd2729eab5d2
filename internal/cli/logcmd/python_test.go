//go:build recipes

package logcmd_test

import (
	"cmp"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// python runs a script under $RECIPES_PYTHON or python3, which must have scripts/recipes-requirements.txt.
func python(t *testing.T, script string, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("RECIPES_PYTHON"), "python3"), append([]string{"-c", script}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

func TestPythonRecipes(t *testing.T) {
	s, exports, scripts := inSQLite(t).with(sample()), recipes(t, "sh"), recipes(t, "python")
	t.Chdir(t.TempDir())
	for line := range strings.Lines(exports["pandas and DuckDB"]) {
		s.out(strings.Fields(line)[1:]...)
	}
	contains(t, s.scores(), `"score": 0.85`, `"score": -0.545`)
	configs := strings.Fields(runColumns(t, s, "config"))
	answers(t, scripts, map[string]string{
		"Each agent's mean score":                         "agent,config,level,net\nann," + configs[0] + ",L3,0.85\nbob," + configs[2] + ",L3,-0.545",
		"Runs that contact cost kept from being resolved": "run,score,score_free\ne-1,0.75,0.9",
		"The commands that agents run":                    "program,calls\nls,2\ngrep,1",
		"Which facts go with a high score":                "scenario,fact,runs,score\ndock,F1,2,-1.15\ndock,F2,1,0.75",
	}, func(script string) string { return python(t, script) })
}

func TestOtherReadersTakeOurExports(t *testing.T) {
	s, folder := inSQLite(t).with(sample(), awkward(), conversation()), t.TempDir()
	for _, format := range []string{"atif", "parquet", "csv"} {
		s.out("export", "--format", format, "-o", folder)
	}
	equal(t, "8 trajectories, 7 tables\n", python(t, `
import pathlib, sys
import atif, duckdb, pandas
folder = pathlib.Path(sys.argv[1])
trajectories = [atif.Trajectory.model_validate_json(path.read_bytes()) for path in folder.glob("*.json")]
tables = list(folder.glob("*.parquet"))
for path in tables:
    frame = pandas.read_parquet(path)
    assert frame.shape == duckdb.read_parquet(str(path)).df().shape == pandas.read_csv(path.with_suffix(".csv")).shape, path
print(len(trajectories), "trajectories,", len(tables), "tables")
`, folder))
}
