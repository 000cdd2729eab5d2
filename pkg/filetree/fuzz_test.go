package filetree

import (
	"archive/tar"
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"testing"
)

// What Unpack accepts stays inside its folder, is no larger than the blob, and can be packed again.
func FuzzUnpack(f *testing.F) {
	for _, tree := range []Tree{
		{"system": {Type: Folder}, "system/run": {Type: Regular, Executable: true, Data: []byte("true")}},
		{"link": {Type: Symlink, Data: []byte("system/run")}, "old": {Type: Removed}},
		{fmt.Sprintf("%0120d", 1): File(nil)},
		{"../outside": File([]byte("x"))},
	} {
		blob, err := tree.Pack()
		if err != nil {
			f.Fatal(err)
		}
		f.Add(blob)
	}
	var borrowed bytes.Buffer
	writer := tar.NewWriter(&borrowed)
	for _, header := range []*tar.Header{
		{Name: "lender", Typeflag: tar.TypeDir, Size: -1 << 60, Format: tar.FormatGNU}, {Name: "huge", Size: 1 << 60, Format: tar.FormatGNU},
	} {
		if err := writer.WriteHeader(header); err != nil {
			f.Fatal(err)
		}
	}
	f.Add(borrowed.Bytes())
	f.Fuzz(func(t *testing.T, blob []byte) {
		tree, err := Unpack(withChecksums(blob))
		if err != nil {
			return
		}
		size := 0
		for name, entry := range tree {
			if size += len(entry.Data); !filepath.IsLocal(name) || size > len(blob) {
				t.Fatalf("%q lies outside, or brings %d bytes to %d", name, len(blob), size)
			}
		}
		packed, err := tree.Pack()
		if err != nil {
			t.Fatal(err)
		}
		if again, err := Unpack(packed); err != nil || !maps.EqualFunc(again, tree, Entry.equal) {
			t.Errorf("%v is read back as %v (%v)", tree, again, err)
		}
	})
}

// withChecksums mends each tar header's checksum, or hardly any edit would get past it.
func withChecksums(blob []byte) []byte {
	const blockSize, checksumAt, magicAt = 512, 148, 257
	mended := append([]byte(nil), blob...)
	for rest := mended; len(rest) >= blockSize; rest = rest[blockSize:] {
		if string(rest[magicAt:magicAt+5]) != "ustar" {
			continue
		}
		copy(rest[checksumAt:], "        ")
		sum := 0
		for _, b := range rest[:blockSize] {
			sum += int(b)
		}
		copy(rest[checksumAt:], fmt.Sprintf("%06o\x00", sum))
	}
	return mended
}
