package filetree

import (
	"bytes"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
)

// Limits on what Compare spells out.
const (
	mostDifferences = 200
	mostFileBytes   = 256 << 10
	mostDiffBytes   = 2 << 20
)

// Difference is how a file of one tree differs in another.
type Difference struct {
	Path string `json:"path"`
	How  string `json:"how" enum:"added,changed,removed"`
	// Diff is in the unified format. Where there is none, Note says why.
	Diff string `json:"diff,omitempty"`
	Note string `json:"note,omitempty"`
}

// IsText reports whether content is UTF-8 with no NUL.
func IsText(content []byte) bool { return utf8.Valid(content) && !bytes.Contains(content, []byte{0}) }

// Compare lists how the first of the named files differ, or the first of all if none is named.
func Compare(before, after Tree, names ...string) []Difference {
	overlay := after.Overlay(before)
	if names == nil {
		names = overlay.Paths()
	}
	differences, room := []Difference{}, mostDiffBytes
	for _, name := range names {
		old, existed := before[name]
		now, differs := overlay[name]
		if !differs || now.Type == Folder || now.Type == Removed && old.Type == Folder {
			continue
		}
		d := Difference{Path: name, How: "changed"}
		if now.Type == Removed {
			d.How = "removed"
		} else if !existed {
			d.How = "added"
		}
		switch {
		case now.Type == Symlink || old.Type == Symlink:
			d.Note = "a symbolic link"
		case !IsText(old.Data) || !IsText(now.Data):
			d.Note = "not text"
		case max(len(old.Data), len(now.Data)) > mostFileBytes || room <= 0:
			d.Note = "too large to show"
		case bytes.Equal(old.Data, now.Data):
			d.Note = "empty, or the same text"
		default:
			d.Diff = udiff.Unified("a/"+name, "b/"+name, string(old.Data), string(now.Data))
			room -= len(d.Diff)
		}
		if differences = append(differences, d); len(differences) == mostDifferences {
			break
		}
	}
	return differences
}
