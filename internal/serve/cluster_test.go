package serve_test

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/cli"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/model/modeltest"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"fdegym": func() { os.Exit(cli.Main()) }})
}

// others are the services that a run needs besides an adapter.
var others = []string{"recorder", "dispatcher", "stakeholder", "grader"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cluster starts real processes, and keeps all that they print.
type cluster struct {
	*testing.T
	nats  *server.Server
	cases string
	env   []string
	// output is the folder of what they print.
	output string
}

// newCluster starts NATS with lines added to its configuration.
func newCluster(t *testing.T, config string) *cluster {
	t.Parallel()
	c := &cluster{T: t, cases: scenariotest.Dir(t, nil), output: t.TempDir()}
	c.startNATS(config)
	// A test's own folder is too deep for a socket's path.
	temp := must(os.MkdirTemp("", "serve"))
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	c.set(
		"PATH="+os.Getenv("PATH"), "HOME="+os.Getenv("HOME"), "TMPDIR="+temp, "FDEGYM_DATA="+t.TempDir(),
		"FDEGYM_ADMIN_ADDR=127.0.0.1:0", "FDEGYM_LOG_LEVEL=debug", "FDEGYM_HEARTBEAT=250ms",
	)
	return c
}

// startNATS starts a server with empty storage, for the processes that start from now on.
func (c *cluster) startNATS(config string) {
	config += "\nlisten: \"127.0.0.1:-1\"\njetstream {store_dir: " + strconv.Quote(c.TempDir()) + "}"
	options := must(server.ProcessConfigFile(c.file(config)))
	options.NoSigs, options.NoLog = true, true
	c.nats = must(server.NewServer(options))
	c.nats.Start()
	c.Cleanup(c.stopNATS)
	bustest.Await(c, "NATS listens", func() bool { return c.nats.Addr() != nil })
	c.set("FDEGYM_NATS_URL=" + c.nats.ClientURL())
}

func (c *cluster) stopNATS() {
	c.nats.Shutdown()
	c.nats.WaitForShutdown()
}

func (c *cluster) file(text string) string {
	path := filepath.Join(c.TempDir(), "file")
	must(0, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// set adds variables for the processes that start from now on.
func (c *cluster) set(variables ...string) { c.env = append(c.env, variables...) }

func (c *cluster) use(provider *modeltest.Server) {
	for name, value := range provider.Env() {
		c.set(name + "=" + value)
	}
}

type process struct {
	*exec.Cmd
	stdout, stderr string
	ended          chan struct{}
	admin          string
}

func (c *cluster) start(env []string, args ...string) *process {
	stdout, stderr := must(os.CreateTemp(c.output, "")), must(os.CreateTemp(c.output, ""))
	defer stdout.Close()
	defer stderr.Close()
	p := &process{Cmd: exec.CommandContext(c.Context(), "fdegym", args...), stdout: stdout.Name(), stderr: stderr.Name(), ended: make(chan struct{})}
	p.Env, p.Dir, p.Stdout, p.Stderr = slices.Concat(c.env, env), c.cases, stdout, stderr
	must(0, p.Start())
	go func() {
		defer close(p.ended)
		_ = p.Wait() // its status is in ProcessState
	}()
	c.Cleanup(func() {
		if <-p.ended; c.Failed() {
			c.Logf("fdegym %v said:\n%s", args, p.said())
		}
	})
	return p
}

func (p *process) said() string { return string(must(os.ReadFile(p.stderr))) }

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

func (c *cluster) status(p *process) int {
	c.Helper()
	bustest.Await(c, strings.Join(p.Args, " ")+" ends", p.hasEnded)
	return p.ProcessState.ExitCode()
}

// expect waits for a command to succeed, and checks a part of its JSON.
func (c *cluster) expect(p *process, path, want string) {
	c.Helper()
	if status, got := c.status(p), gjson.GetBytes(must(os.ReadFile(p.stdout)), path+"|@ugly").Raw; status != 0 || got != want {
		c.Fatalf("%v ended with %d, and %s is %s, want %s", p.Args, status, path, got, want)
	}
}

func (c *cluster) run(args ...string) *process {
	return c.start(nil, append([]string{"run", "--scenarios", ".", "plain/base", "-m", "openai/small", "--name", "e", "--json"}, args...)...)
}

// serve returns when the services are ready.
func (c *cluster) serve(services ...string) *process {
	c.Helper()
	p := c.start(nil, append([]string{"serve"}, services...)...)
	bustest.Await(c, "it listens", func() bool {
		p.admin = gjson.Get(p.said(), `..#(msg=="listening").admin`).String()
		return p.admin != "" || p.hasEnded()
	})
	if p.admin == "" {
		c.Fatal("it did not start")
	}
	c.awaitReadiness(p, "200 ok")
	return p
}

// get returns a route's status and body.
func (p *process) get(route string) string {
	response, err := http.Get("http://" + p.admin + route)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return strconv.Itoa(response.StatusCode) + " " + string(bytes.TrimSpace(body))
}

func (c *cluster) awaitReadiness(p *process, want string) {
	c.Helper()
	bustest.Await(c, "/readyz answers "+want, func() bool { return p.get("/readyz") == want })
}

// metric is -1 if it is not there.
func (p *process) metric(name string) float64 {
	match := regexp.MustCompile(`(?m)^fdegym_` + name + ` (.+)$`).FindStringSubmatch(p.get("/metrics"))
	if match == nil {
		return -1
	}
	return must(strconv.ParseFloat(match[1], 64))
}

// checkNoneSaid looks through all that any process has printed.
func (c *cluster) checkNoneSaid(secrets ...string) {
	c.Helper()
	for _, entry := range must(os.ReadDir(c.output)) {
		for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(c.output, entry.Name()))))) {
			if slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(line, secret) }) {
				c.Errorf("a secret was printed: %.500s", line)
			}
		}
	}
}
