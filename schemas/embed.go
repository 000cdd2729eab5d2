// Package schemas holds the formats that other programs may rely on: JSON Schemas and SQL
// migrations.
package schemas

import "embed"

// Migrations holds the goose migrations of each store of the event log, and of the dashboard's accounts.
//
//go:embed migrations
var Migrations embed.FS
