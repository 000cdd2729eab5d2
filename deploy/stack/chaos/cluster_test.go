//go:build chaos

package chaos

import (
	"bytes"
	"embed"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/rs/zerolog"

	"github.com/fdegym/fdegym/deploy/stack/local"
	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

const (
	replicas  = 2
	slots     = 4
	heartbeat = 500 * time.Millisecond
	lease     = 12 * time.Second
)

//go:embed testdata
var caseFiles embed.FS

// cluster is a stack whose services reach its servers through links that can be broken.
type cluster struct {
	*testing.T
	*local.Stack
	cases, temp string
	links       [replicas]map[string]*toxiproxy.Proxy
	bus         *bus.Bus

	followers []follower
	planned   int
	// harmed is when the last fault of each adapter ended, by its process id.
	harmed map[int]time.Time

	mu sync.Mutex
	// stored is every event that JetStream has shown to a subscriber.
	stored []event.Event
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func build(t *testing.T, built, pkg string, flags ...string) string {
	t.Helper()
	if built != "" {
		return must(filepath.Abs(built))
	}
	program := filepath.Join(t.TempDir(), filepath.Base(pkg))
	if output, err := exec.Command("go", slices.Concat([]string{"build", "-o", program}, flags, []string{"github.com/fdegym/fdegym/" + pkg})...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program
}

func startCluster(t *testing.T, self, product string, linger time.Duration) *cluster {
	edits := scenariotest.Edits{}
	for _, name := range []string{"pilot.py", "grader.py", "walkthrough.json"} {
		edits["plain/"+name] = string(must(caseFiles.ReadFile("testdata/" + name)))
	}
	c := &cluster{T: t, cases: scenariotest.Dir(t, edits), temp: must(os.MkdirTemp("", "chaos")), harmed: map[int]time.Time{}}
	c.Stack = &local.Stack{
		Dir: filepath.Join(c.temp, "stack"), Self: self, Product: product, Nodes: 3, Replicas: replicas, WithDashboard: true, Route: c.link,
		Env: []string{
			"TMPDIR=" + c.temp, "FDEGYM_DATA=" + t.TempDir(), fmt.Sprint("FDEGYM_ADAPTER_SLOTS=", slots), "FDEGYM_DRAIN=1s",
			fmt.Sprint("FDEGYM_HEARTBEAT=", heartbeat), fmt.Sprint("FDEGYM_LEASE=", lease), fmt.Sprint("FDEGYM_LINGER=", linger),
		},
	}
	t.Cleanup(c.close)
	c.mend()
	c.watch()
	return c
}

// link is called only while the stack is being brought up.
func (c *cluster) link(replica int, address string) string {
	if c.links[replica] == nil {
		c.links[replica] = map[string]*toxiproxy.Proxy{}
	}
	if c.links[replica][address] == nil {
		// The server's own port on another loopback address, which nothing takes while it is cut.
		_, port, _ := net.SplitHostPort(address)
		listen := fmt.Sprintf("127.0.0.%d:%s", replica+2, port)
		proxy := toxiproxy.NewProxy(toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop()), listen, listen, address)
		must(0, proxy.Start())
		c.links[replica][address] = proxy
	}
	return c.links[replica][address].Listen
}

// mend starts whatever has died.
func (c *cluster) mend() {
	c.Helper()
	if _, err := c.Up(c.Context()); err != nil {
		c.Fatal(err)
	}
}

func (c *cluster) setting(name string) string {
	env := c.ClientEnv()
	return strings.TrimPrefix(env[slices.IndexFunc(env, func(entry string) bool { return strings.HasPrefix(entry, name+"=") })], name+"=")
}

func (c *cluster) watch() {
	c.bus = must(bus.Connect(c.Context(), c.setting("FDEGYM_NATS_URL"), bus.Options{}, clientInbox))
	c.Cleanup(c.bus.Close)
	feed := must(c.bus.Follow(c.Context(), bus.Everything, 0))
	go func() {
		for {
			select {
			case next := <-feed:
				c.mu.Lock()
				c.stored = append(c.stored, next.Event)
				c.mu.Unlock()
			case <-c.Context().Done():
				return
			}
		}
	}()
}

// events returns those of a kind, or with none, all.
func (c *cluster) events(kind event.Kind) (events []event.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if kind == "" {
		return slices.Clip(c.stored)
	}
	for _, e := range c.stored {
		if e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}

func (c *cluster) awaitRecorders() {
	bustest.Await(c, "the recorders catch up", func() bool {
		load, err := c.bus.Load(c.Context())
		return err == nil && load.Unrecorded == 0
	})
}

// output can be read while it is being written.
type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// command is a user's, on the cluster or on a data folder of its own.
func (c *cluster) command(clustered bool, args ...string) (cmd *exec.Cmd, stdout, stderr *output) {
	cmd, stdout, stderr = exec.CommandContext(c.Context(), c.Product, args...), &output{}, &output{}
	cmd.Env, cmd.Dir, cmd.Stdout, cmd.Stderr = append(os.Environ(), "FDEGYM_DATA="+c.TempDir(), "TMPDIR="+c.temp), c.cases, stdout, stderr
	if clustered {
		cmd.Env = append(cmd.Env, c.ClientEnv()...)
	}
	return cmd, stdout, stderr
}

func (c *cluster) close() {
	if err := c.Down(); err != nil {
		c.Error(err)
	}
	for _, links := range c.links {
		for _, proxy := range links {
			proxy.Stop()
		}
	}
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		environment, _ := os.ReadFile(process + "/environ")
		command, _ := os.ReadFile(process + "/cmdline")
		if bytes.Contains(environment, []byte(c.temp)) || bytes.Contains(command, []byte(c.Dir)) {
			c.Errorf("a process is left: %q", command)
		}
	}
	logs, _ := filepath.Glob(filepath.Join(c.Dir, "*.log"))
	for _, log := range logs {
		text, _ := os.ReadFile(log)
		if bytes.Contains(text, []byte("Violation")) || bytes.Contains(text, []byte("@127.0.0.2")) {
			c.Errorf("%s tells of a refused subject, or holds a URL with its password", log)
		}
	}
	if c.Failed() {
		c.Log("the servers' data and all logs are kept in", c.Dir)
		return
	}
	_ = os.RemoveAll(c.temp)
}
