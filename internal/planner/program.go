package planner

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/userinput"
)

// programPath finds a command's first word, past any NAME=value, if that is a plain path that
// starts with /, ./ or ../. Any other is the sandbox's shell's to find.
var programPath = regexp.MustCompile(`^\s*(?:\w+=[^\s'"]*\s+)*(\.{0,2}/[^\s'"$;&|<>*?\\]+)(?:\s|$)`)

// locateProgram returns the command with its program's path made absolute, and the mounts with
// what that program needs in order to start.
func locateProgram(command, dir string, mounts []string) (string, []string, error) {
	mounts = slices.Clone(mounts)
	for i, mount := range mounts {
		_, err := os.Stat(mount)
		if err == nil {
			mounts[i], err = filepath.Abs(mount)
		}
		if err != nil {
			return "", nil, fmt.Errorf("mount: %w", err)
		}
	}
	word := programPath.FindStringSubmatchIndex(command)
	if word == nil {
		return command, mounts, nil
	}
	start, end := word[2], word[3]
	path, err := filepath.Abs(within(dir, command[start:end]))
	if err != nil {
		return "", nil, err
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Mode()&0o111 == 0 {
		return "", nil, fmt.Errorf("%s is not an executable file", path)
	}
	if !filepath.IsAbs(command[start:end]) {
		command = command[:start] + userinput.ShellWord(path) + command[end:]
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", nil, err
	}
	for _, needed := range slices.Concat(installation(path), installation(target), []string{path}) {
		covers := func(folder string) bool { return strings.HasPrefix(needed+"/", folder+"/") }
		if !slices.ContainsFunc(mounts, covers) && !slices.ContainsFunc(systemFolders, covers) {
			mounts = append(mounts, needed)
		}
	}
	return command, mounts, nil
}

// systemFolders are in every sandbox.
var systemFolders = []string{"/usr", "/bin", "/lib"}

var pythonHome = regexp.MustCompile(`(?m)^home *= *(/.*\S)`)

// installation returns the npm tree that holds a program, or its virtual environment and the Python
// that made that. A loose file has none: its folder may hold anything, answers included.
func installation(program string) []string {
	if prefix, _, found := strings.Cut(program, "/node_modules/"); found {
		return []string{prefix + "/node_modules"}
	}
	environment := filepath.Dir(filepath.Dir(program))
	config, err := os.ReadFile(filepath.Join(environment, "pyvenv.cfg"))
	if err != nil {
		return nil
	}
	home := pythonHome.FindSubmatch(config)
	if home == nil {
		return []string{environment}
	}
	return []string{environment, string(home[1]), filepath.Join(string(home[1]), "../lib")}
}
