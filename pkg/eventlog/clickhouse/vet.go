package clickhouse

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/eventlog"
)

// inspect has the server write the statement in its canonical form, which has no comments and one
// way to quote, and list the names that lead out of the log. readonly=1 lets all of those through.
const inspect = `SELECT formatQuerySingleLine(unhex({statement:String})),
	(SELECT groupArray(lower(name)) FROM system.functions
		WHERE match(name, '^(file$|ai[A-Z]|dict|catboost|joinGet|hasColumnInTable|getMacro|getServerSetting)')),
	(SELECT groupArray(lower(name)) FROM system.table_functions WHERE name NOT IN ('numbers', 'generate_series')),
	(SELECT arrayPushBack(groupArray(name), 'system') FROM system.databases WHERE name != currentDatabase())`

// token matches a text, or a name with the bracket or dot that follows it.
var token = regexp.MustCompile(`(?s)'(?:[^'\\]|\\.)*'|(?:\x60((?:[^\x60\\]|\\.)*)\x60|(\w+))([(.]?)`)

// vet returns the canonical form of the context's statement parameter, unless that names a
// function that reads outside the log, a table function or another database.
func (l *Log) vet(ctx context.Context) (string, error) {
	var statement string
	var functions, tableFunctions, databases []string
	if err := l.calls.QueryRow(ctx, inspect).Scan(&statement, &functions, &tableFunctions, &databases); err != nil {
		return "", l.failed("query", err)
	}
	for _, match := range token.FindAllStringSubmatch(statement, -1) {
		quoted, bare, next := match[1], match[2], match[3]
		name := quoted + bare
		// A function needs no bracket to be called: see APPLY and arrayMap.
		if slices.Contains(functions, strings.ToLower(name)) ||
			next == "(" && slices.Contains(tableFunctions, strings.ToLower(name)) ||
			next == "." && slices.Contains(databases, name) ||
			strings.ContainsAny(quoted, "/.") || // the embeddable build may take it for a file
			bare == "SETTINGS" || bare == "OUTFILE" {
			return "", fmt.Errorf("%w: %q is not allowed, even as an alias; a query reads the log and nothing else", eventlog.ErrBadQuery, name)
		}
	}
	return statement, nil
}
