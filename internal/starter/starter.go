// Package starter writes what a scenario's author begins with: a small working scenario, and a copy
// of the kit for their editor and shell.
package starter

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/pyhost"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/scenarios"
	"github.com/fdegym/fdegym/schemas"
)

//go:embed all:template
var template embed.FS

// CheckName says why a new scenario of this name could not run beside the bundled ones.
func CheckName(name string) error {
	if err := scenario.CheckID(name); err != nil {
		return err
	}
	if _, err := fs.Stat(scenarios.Files, name); err == nil || name == scenario.Bundled {
		return fmt.Errorf("the name %q is taken by what comes with fdegym; choose another", name)
	}
	return nil
}

// Scenario returns the files of a new scenario, with the kit among them.
func Scenario(name string) (filetree.Tree, error) {
	files, err := Kit()
	if err != nil {
		return nil, err
	}
	if err := add(files, ".", template, "template"); err != nil {
		return nil, err
	}
	files["README.md"] = filetree.File(bytes.ReplaceAll(files["README.md"].Data, []byte("@NAME@"), []byte(name)))
	return files, nil
}

// Kit returns all that case code can import from us, and the case files' schemas, by their paths in
// a scenario's folder.
func Kit() (filetree.Tree, error) {
	const folder = scenario.AuthorsFolder
	files := filetree.Tree{folder + "/.gitignore": filetree.File([]byte("*\n"))}
	for _, module := range []string{"llm", "judge"} {
		source, err := pyhost.Module(module)
		if err != nil {
			return nil, err
		}
		files[folder+"/"+module+".py"] = filetree.File(source)
	}
	return files, errors.Join(
		add(files, folder+"/"+scenario.KitPackage, scenarios.Files, scenario.KitPackage),
		add(files, folder+"/schemas", schemas.Case, "case"),
	)
}

// add puts the files of an embedded folder under prefix.
func add(files filetree.Tree, prefix string, source embed.FS, folder string) error {
	return fs.WalkDir(source, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) == ".pyc" {
			return err
		}
		data, err := source.ReadFile(name)
		files[path.Join(prefix, name[len(folder):])] = filetree.File(data)
		return err
	})
}
