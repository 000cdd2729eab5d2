package scenario

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// Bundled names the binary's own scenarios among a catalog's sources.
const Bundled = "bundled"

// KitPackage is the Python kit's name, and its folder among the bundled scenarios.
const KitPackage = "fdekit"

// retired matches the ids of earlier revisions, which the official format leaves beside a case.
var retired = regexp.MustCompile(`_r\d+$`)

// CheckID says why a case in a folder of this name would not be found among others.
func CheckID(id string) error {
	switch {
	case !plainName.MatchString(id):
		return fmt.Errorf("%.100q cannot name a scenario; use letters, digits, _ and -, and do not begin with -", id)
	case retired.MatchString(id):
		return fmt.Errorf("%q cannot name a scenario: an ending like _r2 marks an earlier revision, which is skipped", id)
	}
	return nil
}

// Catalog is the scenarios that can be run. It reads a scenario only when it is asked for.
type Catalog struct {
	bundled fs.FS
	places  map[string]place
}

type place struct {
	files fs.FS
	// dir is empty for a bundled scenario.
	dir string
}

// OpenCatalog finds the scenarios in each source: a folder of cases, one case, or Bundled.
func OpenCatalog(bundled fs.FS, sources []string) (*Catalog, error) {
	c := &Catalog{bundled: bundled, places: map[string]place{}}
	if len(sources) == 0 {
		sources = []string{Bundled}
	}
	for _, source := range sources {
		if err := c.add(source); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *Catalog) add(source string) error {
	files, dir := c.bundled, ""
	if source != Bundled {
		var err error
		if dir, err = filepath.Abs(source); err != nil {
			return err
		}
		if _, err := os.ReadDir(source); err != nil {
			return fmt.Errorf("read the scenarios: %w", err)
		}
		if files = os.DirFS(dir); isCase(files, ".") {
			return c.put(filepath.Base(dir), place{files, dir})
		}
	}
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return !isCase(files, entry.Name()) || retired.MatchString(entry.Name())
	})
	if len(entries) == 0 {
		return fmt.Errorf("%s holds no case: neither it nor a folder in it has an %s", source, engagementFile)
	}
	for _, entry := range entries {
		found := place{}
		if found.files, err = fs.Sub(files, entry.Name()); err != nil {
			return err
		}
		if dir != "" {
			found.dir = filepath.Join(dir, entry.Name())
		}
		if err := c.put(entry.Name(), found); err != nil {
			return err
		}
	}
	return nil
}

// isCase takes a folder with either file for a case, so that one that lacks the other is reported.
func isCase(files fs.FS, folder string) bool {
	return slices.ContainsFunc([]string{engagementFile, castFile}, func(name string) bool {
		_, err := fs.Stat(files, path.Join(folder, name))
		return err == nil
	})
}

func (c *Catalog) put(id string, found place) error {
	if earlier, taken := c.places[id]; taken && earlier.dir != found.dir {
		return fmt.Errorf("two scenarios are named %s: %s and %s; rename one", id, earlier.origin(id), found.origin(id))
	}
	c.places[id] = found
	return nil
}

func (p place) origin(id string) string {
	if p.dir == "" {
		return Bundled + "/" + id
	}
	return p.dir
}

// IDs lists the scenarios.
func (c *Catalog) IDs() []string { return slices.Sorted(maps.Keys(c.places)) }

// Dirs lists the folders on disk that hold cases or their data, for the sandbox to hide.
func (c *Catalog) Dirs() []string {
	var dirs []string
	for id, found := range c.places {
		dirs = append(dirs, found.dir, c.DataDir(id))
	}
	return slices.Compact(slices.Sorted(slices.Values(withoutBlanks(dirs))))
}

// DataDir is the data/raw folder beside the folder of cases that holds the scenario, if it has one.
func (c *Catalog) DataDir(id string) string {
	if c.places[id].dir == "" {
		return ""
	}
	dir := filepath.Join(c.places[id].dir, "..", "..", dataFolder)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return ""
	}
	return dir
}

// Load reads one scenario.
func (c *Catalog) Load(id string) (*Scenario, error) {
	found, known := c.places[id]
	if !known {
		return nil, userinput.Unknown("scenario", id, c.IDs())
	}
	kit, err := fs.Sub(c.bundled, KitPackage)
	if err != nil {
		return nil, err
	}
	files := filetree.Tree{}
	if err := gather(files, path.Join(KitFolder, KitPackage), kit, maxCaseBytes); err != nil {
		return nil, err
	}
	if err := gather(files, path.Join(casesFolder, id), found.files, maxCaseBytes); err != nil {
		return nil, fmt.Errorf("%s: %w", found.origin(id), err)
	}
	return load(id, found.origin(id), files)
}

// Select returns the tasks that the patterns name, each once: scenario, scenario/variant or a glob
// of either. No pattern selects all.
func (c *Catalog) Select(patterns []string) ([]*Task, error) {
	if len(patterns) == 0 {
		patterns = []string{"*"}
	}
	var selected []*Task
	loaded := map[string][]*Task{}
	for _, pattern := range patterns {
		matched, err := c.match(pattern, loaded)
		if err != nil {
			return nil, err
		}
		for _, task := range matched {
			if !slices.Contains(selected, task) {
				selected = append(selected, task)
			}
		}
	}
	return selected, nil
}

func (c *Catalog) match(pattern string, loaded map[string][]*Task) ([]*Task, error) {
	ofScenario, ofVariant, _ := strings.Cut(pattern, "/")
	if _, err := path.Match(pattern, ""); err != nil {
		return nil, fmt.Errorf("task %q: %w", pattern, err)
	}
	var matched []*Task
	var others []string
	for _, id := range c.IDs() {
		if found, _ := path.Match(ofScenario, id); !found {
			continue
		}
		if loaded[id] == nil {
			s, err := c.Load(id)
			if err != nil {
				return nil, err
			}
			if loaded[id], err = s.Tasks(); err != nil {
				return nil, err
			}
		}
		for _, task := range loaded[id] {
			if found, _ := path.Match(ofVariant, task.Variant); found || ofVariant == "" {
				matched = append(matched, task)
			}
			others = append(others, task.Name())
		}
	}
	switch {
	case others == nil:
		return nil, userinput.Unknown("task", ofScenario, c.IDs())
	case matched == nil:
		return nil, userinput.Unknown("task", pattern, others)
	}
	return matched, nil
}
