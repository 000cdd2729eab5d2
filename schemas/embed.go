// Package schemas holds the formats that other programs may rely on: JSON Schemas and SQL
// migrations.
package schemas
