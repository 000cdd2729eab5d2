// Package schemas holds the formats that other programs may rely on: JSON Schemas and SQL
// migrations.
package schemas

import "embed"

// Migrations holds the event log's goose migrations, in migrations/<store>.
//
//go:embed migrations
var Migrations embed.FS
