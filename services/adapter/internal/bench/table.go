package bench

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/steps"
)

const tablePatience = 20 * time.Second

//go:embed table.py
var tableScript string

// table reads the database in the sandbox, since the person may have made it.
func (b *Bench) table(ctx context.Context, path, name string, offset int) (table steps.Table, err error) {
	err = b.inFolder(func(f folder) error {
		_, _, err := f.read(path, 0)
		return err
	})
	if err != nil {
		return table, err
	}
	result, err := b.Desk.Exec(ctx, sandbox.Command{
		Args:    []string{"python3", "-I", "-c", tableScript, path, name, strconv.Itoa(max(offset, 0)), strconv.Itoa(steps.RowsPerPage)},
		Timeout: tablePatience,
	})
	switch {
	case err != nil:
		return table, err
	case result.TimedOut:
		return table, refuse("reading %.200s took more than %s", path, tablePatience)
	case result.ExitCode != 0:
		return table, refuse("%.200s cannot be read as a SQLite database: %.300s", path, strings.TrimSpace(string(result.Output)))
	case json.Unmarshal(result.Output, &table) != nil:
		return table, refuse("a page of that table is too large to show; use the terminal for it")
	}
	return table, b.note(ctx, "view_table", map[string]any{"path": path, "table": table.Name, "offset": table.Offset},
		fmt.Sprintf("[%d of %d rows shown in the table viewer]", len(table.Rows), table.Total))
}
