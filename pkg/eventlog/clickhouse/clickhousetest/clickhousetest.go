// Package clickhousetest gives tests a real ClickHouse on loopback. It runs deploy/stack, which
// fetches the server on first use, so it works in a clone of the repository.
package clickhousetest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/fstest"
)

var (
	// Tests may change folder and environment, but the go command needs the first ones.
	startFolder, _ = os.Getwd()
	startEnv       = os.Environ()

	shared    = sync.OnceValues(func() (*process, error) { return start(nil) })
	databases atomic.Int64
)

// URL names a new database, which does not exist yet, on a server that the tests of one package
// share. The server stops when they end, however they end.
func URL(t testing.TB) string {
	t.Helper()
	server, err := shared()
	if err != nil {
		t.Fatal(err)
	}
	return server.newDatabase()
}

// Server is a ClickHouse that one test has to itself.
type Server struct {
	t       testing.TB
	folder  string
	url     string
	process *process
}

// baseConfig is for the embeddable build, which with no config.xml reads no conf.d either.
const baseConfig = `<clickhouse><users_config>config.xml</users_config><profiles><default/></profiles><quotas><default/></quotas>
<users><default><password/><profile>default</profile></default></users></clickhouse>`

// Start starts a server, which is killed when the test ends. The configs are XML for its conf.d.
func Start(t testing.TB, configs ...string) *Server {
	t.Helper()
	s := &Server{t: t, folder: t.TempDir()}
	files := fstest.MapFS{}
	for i, config := range configs {
		files["config.xml"], files[fmt.Sprintf("conf.d/%d.xml", i)] = &fstest.MapFile{Data: []byte(baseConfig)}, &fstest.MapFile{Data: []byte(config)}
	}
	if err := os.CopyFS(filepath.Join(s.folder, "data"), files); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Kill)
	s.launch("0")
	s.url = s.process.newDatabase()
	return s
}

// URL names the server's database. It stays the same across restarts.
func (s *Server) URL() string { return s.url }

// Kill ends the server with SIGKILL, and returns once it is gone.
func (s *Server) Kill() {
	if s.process == nil {
		return
	}
	_ = syscall.Kill(-s.process.command.Process.Pid, syscall.SIGKILL)
	_ = s.process.command.Wait()
	// The server holds the folder's lock for as long as it lives.
	if lock, err := os.Open(filepath.Join(s.folder, "data", "stack.lock")); err == nil {
		_ = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX)
		_ = lock.Close()
	}
	s.process = nil
}

// Restart kills the server if it is running, and starts it with the same data and port.
func (s *Server) Restart() {
	s.t.Helper()
	s.Kill()
	address, err := url.Parse(s.url)
	if err != nil {
		s.t.Fatal(err)
	}
	s.launch(address.Port())
}

func (s *Server) launch(port string) {
	s.t.Helper()
	var err error
	// A go command that is killed leaves its temporary files.
	s.process, err = start([]string{"GOTMPDIR=" + s.folder}, "--data", filepath.Join(s.folder, "data"), "--port", port)
	if err != nil {
		s.t.Fatal(err)
	}
}

type process struct {
	command *exec.Cmd
	// The server stops when its input closes, so this must not be collected.
	input io.Closer
	url   string
}

func (p *process) newDatabase() string { return fmt.Sprintf("%s/test_%d", p.url, databases.Add(1)) }

func start(env []string, flags ...string) (*process, error) {
	locate := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/fdegym/fdegym")
	locate.Dir, locate.Env = startFolder, startEnv
	root, err := locate.Output()
	if err != nil {
		return nil, fmt.Errorf("find the repository: %w", err)
	}
	command := exec.Command("go", append([]string{"run", ".", "clickhouse", "--die-with-parent"}, flags...)...)
	command.Dir = filepath.Join(strings.TrimSpace(string(root)), "deploy", "stack")
	command.Env = slices.Concat(startEnv, env)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	var complaints bytes.Buffer
	command.Stderr = &complaints
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		err = command.Wait()
		return nil, fmt.Errorf("start ClickHouse: %w\n%s", err, &complaints)
	}
	return &process{command: command, input: input, url: strings.TrimSpace(line)}, nil
}
