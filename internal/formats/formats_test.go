package formats

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fdegym/fdegym/internal/clitest"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
)

var keep = flag.Bool("keep", false, "add today's fixture to testdata")

func TestMain(m *testing.M) { clitest.Main(m) }

// The files of a fixture.
const (
	sqliteFile     = "log.db.gz"
	archiveFile    = "archive.jsonl.gz"
	clickhouseFile = "clickhouse.sql.gz"
	expectedFile   = "expected.json"
)

// expected is what the version that made a fixture found in it.
type expected struct {
	Formats  map[string]int `json:"formats"`
	Contents contents       `json:"contents"`
	Answers  []answer       `json:"answers"`
}

// answer is the part of a command's JSON that a gjson path picks, so later versions may add fields.
type answer struct {
	Command []string        `json:"command"`
	Pick    string          `json:"pick"`
	Want    json.RawMessage `json:"want"`
}

func TestEveryFixtureOpensWhole(t *testing.T) {
	for _, folder := range fixtures(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			checkFixture(t, folder)
		})
	}
}

// A fixture is made on every run, so that the way to make one cannot rot.
func TestTodaysFormatsHaveAFixture(t *testing.T) {
	u, kept, folder := clitest.New(t, nil), fixtures(t), t.TempDir()
	today := makeFixture(u, folder)
	if !*keep {
		if !slices.ContainsFunc(kept, func(folder string) bool { return cmp.Equal(readExpected(t, folder).Formats, today.Formats) }) {
			t.Errorf("no fixture has the formats %v; add one with `make fixture`", today.Formats)
		}
		return
	}
	host, err := os.Hostname()
	if u.Must(err); host != "fixture" {
		t.Fatal("the events would name this machine; use `make fixture`")
	}
	if t.Run("new", func(t *testing.T) { checkFixture(t, folder) }) && !t.Failed() {
		u.Must(os.CopyFS(fmt.Sprintf("testdata/%02d", len(kept)+1), os.DirFS(folder)))
	}
}

func checkFixture(t *testing.T, folder string) {
	want := readExpected(t, folder)
	for store, restore := range map[string]func(*clitest.User) (clickhouseURL string){
		"sqlite": func(u *clitest.User) string {
			write(u, ".fdegym/log.db", unzip(u, filepath.Join(folder, sqliteFile)))
			return ""
		},
		"archive": func(u *clitest.User) string {
			content, err := os.ReadFile(filepath.Join(folder, archiveFile))
			u.Must(err)
			u.Fdegym(0, "import", write(u, archiveFile, string(content)))
			return ""
		},
		"clickhouse": func(u *clitest.User) string {
			url := clickhousetest.URL(u)
			restoreClickHouse(u, url, unzip(u, filepath.Join(folder, clickhouseFile)))
			u.Env = append(u.Env, "FDEGYM_CLICKHOUSE_URL="+url)
			return url
		},
	} {
		t.Run(store, func(t *testing.T) {
			u := clitest.New(t, nil)
			log := openLog(u, restore(u))
			u.Contains(u.Fdegym(0, "verify").Stdout, "nothing is missing or altered")
			if diff := cmp.Diff(want.Contents, contentsOf(u, log)); diff != "" {
				t.Errorf("contents, -want +got:\n%s", diff)
			}
			for _, a := range want.Answers {
				if diff := cmp.Diff(decode(u, a.Want), decode(u, ask(u, a))); diff != "" {
					t.Errorf("fdegym %q, -want +got:\n%s", a.Command, diff)
				}
			}
			// The case comes out of the log too, so nothing depends on the scenarios of today.
			u.Contains(u.Fdegym(0, "regrade", experiment, "--scenarios", storedCases(u, log)).Stdout,
				fmt.Sprintf("Graded %d of %[1]d deliveries again; 0 differ", len(want.Contents.Deliveries)))
			u.Fdegym(0, "verify")
		})
	}
}

func fixtures(t *testing.T) []string {
	folders, err := filepath.Glob("testdata/[0-9]*")
	if err != nil || folders == nil && !*keep {
		t.Fatal("there are no fixtures", err)
	}
	return folders
}

func readExpected(t *testing.T, folder string) (want expected) {
	text, err := os.ReadFile(filepath.Join(folder, expectedFile))
	if err == nil {
		err = json.Unmarshal(text, &want)
	}
	if err != nil || len(want.Answers) == 0 {
		t.Fatalf("%s expects nothing: %v", folder, err)
	}
	return want
}

func decode(u *clitest.User, text []byte) (value any) {
	u.Must(json.Unmarshal(text, &value))
	return value
}

// write puts a file in the user's folder, and returns its name.
func write(u *clitest.User, name, content string) string {
	path := filepath.Join(u.Dir, name)
	u.Must(os.MkdirAll(filepath.Dir(path), 0o700))
	u.Must(os.WriteFile(path, []byte(content), 0o600))
	return name
}

func unzip(u *clitest.User, path string) string {
	packed, err := os.ReadFile(path)
	u.Must(err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	u.Must(err)
	var plain strings.Builder
	_, err = io.Copy(&plain, reader)
	u.Must(err)
	return plain.String()
}
