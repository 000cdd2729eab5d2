package toolbox

import (
	"context"
	"fmt"
)

// The tools' names.
const (
	RunCommand = "run_command"
	ReadFile   = "read_file"
	WriteFile  = "write_file"
	EditFile   = "edit_file"
	ListFiles  = "list_files"
)

// Definition describes a tool to a model.
type Definition struct {
	Name, Description string
	// Schema is the JSON Schema of the arguments, an object.
	Schema map[string]any
}

// Definitions describes the five tools.
func Definitions() []Definition {
	definitions := make([]Definition, len(tools))
	for i, t := range tools {
		properties, required := map[string]any{}, []string{}
		for _, p := range t.parameters {
			properties[p.name] = map[string]any{"type": p.kind, "description": p.about}
			if p.required {
				required = append(required, p.name)
			}
		}
		schema := map[string]any{"type": "object", "properties": properties, "required": required}
		definitions[i] = Definition{Name: t.name, Description: t.about, Schema: schema}
	}
	return definitions
}

type tool struct {
	name, about string
	parameters  []parameter
	run         func(*Box, context.Context, arguments) (string, error)
}

type parameter struct {
	name, kind string
	required   bool
	about      string
}

var pathParameter = parameter{"path", "string", true, "The file, relative to the workspace."}

var tools = []tool{
	{
		name:  RunCommand,
		about: "Run a shell command with sh -c. Returns its output, stdout and stderr together, and its exit code if that is not 0.",
		parameters: []parameter{
			{"command", "string", true, "The command."},
			{"cwd", "string", false, "The folder to run it in. The default is the workspace."},
			{"timeout_s", "number", false, fmt.Sprintf("Seconds after which it is killed: %d by default, %d at most.", defaultSeconds, mostSeconds)},
		},
		run: (*Box).runCommand,
	},
	{
		name:  ReadFile,
		about: "Read lines of a text file. Each comes with its number.",
		parameters: []parameter{
			pathParameter,
			{"offset", "integer", false, "The first line to read. The default is 1."},
			{"limit", "integer", false, fmt.Sprintf("How many lines to read. The default is %d.", defaultLines)},
		},
		run: onFiles(files.read),
	},
	{
		name:       WriteFile,
		about:      "Create or replace a file, and any folders that it needs.",
		parameters: []parameter{pathParameter, {"content", "string", true, "All that the file is to hold."}},
		run:        onFiles(files.write),
	},
	{
		name:  EditFile,
		about: "Replace a piece of text in a file.",
		parameters: []parameter{
			pathParameter,
			{"old_text", "string", true, "The exact text to replace. It must occur once, unless replace_all is true."},
			{"new_text", "string", true, "The text to put in its place."},
			{"replace_all", "boolean", false, "Replace every occurrence."},
		},
		run: onFiles(files.edit),
	},
	{
		name:  ListFiles,
		about: "List the files of the workspace, with their sizes in bytes.",
		run:   onFiles(files.list),
	},
}
