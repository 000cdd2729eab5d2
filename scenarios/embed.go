// Package scenarios holds the bundled customers and their Python kit.
package scenarios

import "embed"

// Files has a folder for each scenario, and one for the kit.
//
//go:embed all:*/*
var Files embed.FS
