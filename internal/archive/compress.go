package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/bzip2"
	"io"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// Compress packs what is written to out as the file's name asks: .gz, .zst, or not at all.
func Compress(out io.Writer, name string, write func(io.Writer) error) (err error) {
	var packer io.WriteCloser
	switch strings.ToLower(filepath.Ext(name)) {
	case ".gz":
		packer = gzip.NewWriter(out)
	case ".zst":
		if packer, err = zstd.NewWriter(out); err != nil {
			return err
		}
	default:
		return write(out)
	}
	err = write(packer)
	return cmp.Or(err, packer.Close())
}

// decompress goes by the content, whatever the file is called.
func decompress(in io.Reader) (io.ReadCloser, error) {
	buffered := bufio.NewReader(in)
	magic, _ := buffered.Peek(4) // a short or failing input shows when it is read
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		return gzip.NewReader(buffered)
	case bytes.HasPrefix(magic, []byte("\x28\xb5\x2f\xfd")):
		unpacker, err := zstd.NewReader(buffered)
		if err != nil {
			return nil, err
		}
		return unpacker.IOReadCloser(), nil
	case bytes.HasPrefix(magic, []byte("BZh")):
		return io.NopCloser(bzip2.NewReader(buffered)), nil
	}
	return io.NopCloser(buffered), nil
}
