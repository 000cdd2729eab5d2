package formats

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"

	client "github.com/ClickHouse/clickhouse-go/v2"

	"github.com/fdegym/fdegym/internal/clitest"
)

// dumpClickHouse returns the statements that make a database again under any name, one a line.
func dumpClickHouse(u *clitest.User, url string) string {
	options, err := client.ParseDSN(url)
	u.Must(err)
	db := client.OpenDB(options)
	defer db.Close()
	const tables = " FROM system.tables WHERE database = currentDatabase()"
	qualifier := options.Auth.Database + "."

	var dump strings.Builder
	for waiting := column(u, db, "SELECT name"+tables+" ORDER BY name"); len(waiting) > 0; {
		name := waiting[0]
		waiting = waiting[1:]
		create := column(u, db, "SELECT create_table_query"+tables+" AND name = ?", name)[0]
		if slices.ContainsFunc(waiting, func(other string) bool { return strings.Contains(create, qualifier+other) }) {
			waiting = append(waiting, name) // a view comes after what it reads
			continue
		}
		fmt.Fprintf(&dump, "%s;\n", strings.ReplaceAll(create, qualifier, ""))
		if strings.HasPrefix(create, "CREATE TABLE") {
			fmt.Fprintf(&dump, "INSERT INTO %s VALUES %s;\n", name, strings.Join(column(u, db, "SELECT formatRow('Values', *) FROM "+name), ","))
		}
	}
	return dump.String()
}

// restoreClickHouse makes the URL's database from a dump, without any of today's migrations.
func restoreClickHouse(u *clitest.User, url, dump string) {
	options, err := client.ParseDSN(url)
	u.Must(err)
	outside := *options
	outside.Auth.Database = ""
	server, db := client.OpenDB(&outside), client.OpenDB(options)
	defer server.Close()
	defer db.Close()
	_, err = server.ExecContext(u.Context(), "CREATE DATABASE "+options.Auth.Database)
	u.Must(err)
	for statement := range strings.Lines(dump) {
		if _, err := db.ExecContext(u.Context(), strings.TrimSuffix(statement, ";\n")); err != nil {
			u.Fatalf("%.80q: %v", statement, err)
		}
	}
}

func column(u *clitest.User, db *sql.DB, query string, args ...any) (values []string) {
	rows, err := db.QueryContext(u.Context(), query, args...)
	u.Must(err)
	defer rows.Close()
	for rows.Next() {
		var value string
		u.Must(rows.Scan(&value))
		values = append(values, value)
	}
	u.Must(rows.Err())
	return values
}
