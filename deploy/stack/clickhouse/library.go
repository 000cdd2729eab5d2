package clickhouse

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"
)

// release is an npm package that holds libchdb.
type release struct {
	scope, name, version string
	// integrity is the tarball's checksum, as npm writes it.
	integrity string
}

// releases are keyed by GOOS/GOARCH.
var releases = map[string]release{
	"linux/amd64": {
		scope: "chdb", name: "lib-linux-x64-gnu", version: "26.7.3-stable.1",
		integrity: "sha512-XP97mMqnc5tZpKQywR8N7cLTsHNiTmHr30pC5mzo3jWmukjKn2IBa60c2B/gWUNcuFjOMjWoorQICCqBVj5wpw==",
	},
}

const (
	defaultRegistry = "https://registry.npmjs.org"
	libraryName     = "libchdb.so"
)

// fetchLibrary returns the path of this platform's libchdb in the user's cache folder.
func fetchLibrary(ctx context.Context) (string, error) {
	platform := runtime.GOOS + "/" + runtime.GOARCH
	release, ok := releases[platform]
	if !ok {
		return "", fmt.Errorf("no embeddable ClickHouse is pinned for %s: put clickhouse %d or later on PATH", platform, oldestMajor)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return release.install(ctx, filepath.Join(cache, "fdegym", "chdb-"+release.version))
}

// install fetches the library unless the folder has it. It appears there whole and verified, or
// not at all.
func (r release) install(ctx context.Context, folder string) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(folder, "lock"))
	if _, err := lock.TryLockContext(ctx, poll); err != nil {
		return "", err
	}
	defer func() { _ = lock.Close() }()
	library := filepath.Join(folder, libraryName)
	if _, err := os.Stat(library); err == nil {
		return library, nil
	}

	fmt.Fprintf(os.Stderr, "fetching ClickHouse %s into %s\n", r.version, folder)
	scratch := filepath.Join(folder, "partial") // one name, so that a killed fetch leaves nothing for long
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	tarball := filepath.Join(scratch, fmt.Sprintf("%s-%s-%s.tgz", r.scope, r.name, r.version))
	if err := r.download(ctx, tarball); err != nil {
		return "", fmt.Errorf("fetch %s (or put clickhouse %d or later on PATH): %w", r, oldestMajor, err)
	}
	unpacked := filepath.Join(scratch, libraryName)
	if err := r.unpack(tarball, unpacked); err != nil {
		return "", fmt.Errorf("unpack %s: %w", r, err)
	}
	return library, os.Rename(unpacked, library)
}

func (r release) String() string { return fmt.Sprintf("@%s/%s@%s", r.scope, r.name, r.version) }

// download prefers npm, which knows the user's mirrors and credentials.
func (r release) download(ctx context.Context, tarball string) error {
	if npm, err := exec.LookPath("npm"); err == nil {
		pack := exec.CommandContext(ctx, npm, "pack", "--loglevel=error", r.String())
		pack.Dir, pack.Stderr = filepath.Dir(tarball), os.Stderr
		return pack.Run()
	}
	registry := cmp.Or(os.Getenv("npm_config_registry"), os.Getenv("NPM_CONFIG_REGISTRY"), defaultRegistry)
	url := fmt.Sprintf("%s/@%s/%s/-/%[3]s-%s.tgz", strings.TrimSuffix(registry, "/"), r.scope, r.name, r.version)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", request.URL.Redacted(), response.Status)
	}
	return save(tarball, response.Body)
}

// unpack checks the tarball before it reads anything out of it.
func (r release) unpack(tarball, library string) error {
	file, err := os.Open(tarball)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	sum := sha512.New()
	size, err := io.Copy(sum, file)
	if err != nil {
		return err
	}
	if got := "sha512-" + base64.StdEncoding.EncodeToString(sum.Sum(nil)); got != r.integrity {
		return fmt.Errorf("its checksum is %s, not %s", got, r.integrity)
	}
	unzipped, err := gzip.NewReader(io.NewSectionReader(file, 0, size))
	if err != nil {
		return err
	}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if err != nil {
			return fmt.Errorf("look for %s: %w", libraryName, err)
		}
		if header.Name == "package/"+libraryName {
			return save(library, archive)
		}
	}
}

func save(path string, content io.Reader) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close())
}
