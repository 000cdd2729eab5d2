package filetree

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"syscall"
	"testing"
)

func TestAnOverlayRebuildsTheResultThroughBlobAndDisk(t *testing.T) {
	base := Tree{"a": {Type: Folder}, "a/kept": File([]byte("1")), "a/gone": File([]byte("2")), "b": File([]byte("3"))}
	result := Tree{
		"a": {Type: Folder}, "a/kept": base["a/kept"], "b": {Type: Folder}, "link": {Type: Symlink, Data: []byte("a/kept")},
		"b/Bob's \xff.sh": {Type: Regular, Executable: true, Data: []byte("4")},
	}
	archive, err := result.Overlay(base).Pack()
	if err != nil {
		t.Fatal(err)
	}
	overlay, err := Unpack(archive)
	if _, holdsUnchanged := overlay["a/kept"]; err != nil || holdsUnchanged {
		t.Fatalf("%v, %v", overlay.Paths(), err)
	}
	dir := t.TempDir()
	if err := base.With(overlay).Write(dir); err != nil {
		t.Fatal(err)
	}
	if got, omitted, err := Read(dir, "", nil); !reflect.DeepEqual(got, result) || omitted != nil || err != nil {
		t.Errorf("got %v, %v, %v", got, omitted, err)
	}
}

func TestReadLeavesOutWhatCouldBlockEscapeOrOverflow(t *testing.T) {
	outside, dir := t.TempDir(), t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	err := errors.Join(
		os.WriteFile(filepath.Join(outside, "secret"), []byte("x"), 0o600),
		os.Symlink(outside, at("absolute")), os.Symlink("../"+filepath.Base(outside), at("relative")), os.Symlink("loop", at("loop")),
		syscall.Mkfifo(at("fifo"), 0o600), os.WriteFile(at("huge"), nil, 0o600), os.Truncate(at("huge"), MaxBytes+1),
		os.Mkdir(at("locked"), 0o700), os.WriteFile(at("locked/file"), []byte("y"), 0), os.Chmod(at("locked"), 0),
		os.Symlink(at("locked/file"), at("inside")),
	)
	if err != nil {
		t.Fatal(err)
	}
	tree, omitted, err := Read(dir, "", nil)
	if got := fmt.Sprint(tree.Paths(), omitted, err); got != "[inside locked locked/file] [fifo absolute loop relative huge] <nil>" {
		t.Errorf("got %s", got)
	}
	if target := string(tree["inside"].Data); target != "./locked/file" {
		t.Errorf("the link inside leads to %s", target)
	}
}

func TestOverflowCostsNeitherTheCustomersFilesNorTheSystem(t *testing.T) {
	began := Tree{"z": {Type: Folder}, "z/ledger": File([]byte("kept")), "z/grown": File([]byte("small"))}
	written := began.With(Tree{"system/new.py": File([]byte("new"))})
	for n := range MaxEntries {
		written[fmt.Sprint("cache/", n)] = File(nil)
	}
	dir := t.TempDir()
	if err := errors.Join(written.Write(dir), os.Truncate(filepath.Join(dir, "z/grown"), MaxBytes+1)); err != nil {
		t.Fatal(err)
	}
	tree, omitted, err := Read(dir, "system", began)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintf("%s %s %s %d", tree["z/ledger"].Data, tree["z/grown"].Data, tree["system/new.py"].Data, len(omitted)); got != "kept small new 7" {
		t.Errorf("got %s", got)
	}
}

func TestAnArchiveCannotWriteOutside(t *testing.T) {
	archive, _ := Tree{"../up": File(nil)}.Pack()
	if _, err := Unpack(archive); err == nil {
		t.Error("a path that leaves the folder was taken")
	}
	outside := t.TempDir()
	err := Tree{"door": {Type: Symlink, Data: []byte(outside)}, "door/file": File(nil)}.Write(t.TempDir())
	if written, _ := os.ReadDir(outside); err == nil || len(written) > 0 {
		t.Errorf("wrote %v through a link: %v", written, err)
	}
}
