package schemas

import "embed"

// Case holds a JSON Schema for each kind of case file, in the folder case.
//
//go:embed case
var Case embed.FS
