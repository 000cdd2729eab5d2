package bench

import (
	"io/fs"

	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/steps"
)

// changes leaves the workspace as it is, unlike a delivery, which cleans it first.
func (b *Bench) changes() ([]filetree.Difference, error) {
	now, room := filetree.Tree{}, int64(filetree.MaxBytes)
	err := b.inFolder(func(f folder) error {
		whole := f.walk(func(path string, entry fs.DirEntry) {
			if entry.Type() == fs.ModeSymlink {
				target, _ := f.root.Readlink(path)
				now[path] = filetree.Entry{Type: filetree.Symlink, Data: []byte(target)}
			} else if content, size, err := f.read(path, max(room, 0)); err == nil {
				room -= size
				now[path] = filetree.Entry{Type: filetree.Regular, Executable: b.Handed[path].Executable, Data: content}
			}
		})
		if !whole || room < 0 {
			return refuse("the workspace has more than %d entries or %d MiB, too much to compare here", steps.MostFiles, filetree.MaxBytes>>20)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return filetree.Compare(b.Handed, now), nil
}
