// Package local runs a whole cluster on loopback, with each server and service as its own process.
package local

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	mathrand "math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Services are started in this order, and stopped in the opposite one.
var Services = []string{"recorder", "dispatcher", "stakeholder", "grader", "adapter"}

// The servers' names, and the role of a user's commands.
const (
	NATS       = "nats"
	ClickHouse = "clickhouse"
	Client     = "client"
	// Dashboard is a service that joins NATS as a client.
	Dashboard = "dashboard"
)

// Stack is a cluster and the folder that holds its data, logs and process ids.
type Stack struct {
	Dir string
	// Self is the stack program, and Product the fdegym one.
	Self, Product string
	// Nodes is the number of NATS servers, and Replicas that of each service.
	Nodes, Replicas int
	// WithDashboard adds one dashboard.
	WithDashboard bool
	// Env is added to the services' environment.
	Env []string
	// Route, if set, gives the address by which a replica reaches a server's.
	Route func(replica int, address string) string

	saved struct {
		Ports     map[string]int
		Passwords map[string]string
	}
}

// Name is that of the nth process of a kind: adapter, adapter-2, and so on.
func Name(kind string, n int) string {
	if n == 0 {
		return kind
	}
	return kind + "-" + strconv.Itoa(n+1)
}

func (s *Stack) path(name string) string { return filepath.Join(s.Dir, name) }

// Address is where a process listens; for a service, that is its admin routes.
func (s *Stack) Address(name string) string { return "127.0.0.1:" + strconv.Itoa(s.saved.Ports[name]) }

// Up starts whatever is not running, on the ports that it had before. It returns their names.
func (s *Stack) Up(ctx context.Context) (started []string, err error) {
	if err := s.settle(); err != nil {
		return nil, err
	}
	for _, stage := range [][]process{s.servers(), s.services()} {
		var waits []func(context.Context) error
		for _, p := range stage {
			if s.Alive(p.name) {
				continue
			}
			wait, err := s.start(p)
			if err != nil {
				return started, fmt.Errorf("start %s: %w", p.name, err)
			}
			started, waits = append(started, p.name), append(waits, wait)
		}
		for _, wait := range waits {
			if err := wait(ctx); err != nil {
				return started, err
			}
		}
	}
	return started, nil
}

// Down stops every process that has a pid file, services first. The data stays.
func (s *Stack) Down() error {
	kinds := slices.Concat([]string{NATS, ClickHouse}, Services, []string{Dashboard})
	var failures []error
	for _, kind := range slices.Backward(kinds) {
		files, _ := filepath.Glob(s.path(kind + "*.pid"))
		for _, file := range files {
			failures = append(failures, s.stop(strings.TrimSuffix(filepath.Base(file), ".pid")))
		}
	}
	return errors.Join(failures...)
}

// settle picks ports and passwords once, and writes the files that hold them.
func (s *Stack) settle() (err error) {
	if s.Dir, err = filepath.Abs(s.Dir); err != nil {
		return err
	}
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return err
	}
	encoded, err := os.ReadFile(s.path("stack.json"))
	if errors.Is(err, fs.ErrNotExist) {
		encoded, err = s.choose()
	}
	if err != nil {
		return err
	}
	if err := json.Unmarshal(encoded, &s.saved); err != nil {
		return fmt.Errorf("%s: %w", s.path("stack.json"), err)
	}
	files := s.natsFiles()
	files["stack.json"], files["env"] = string(encoded), exports(s.ClientEnv())
	for _, service := range Services {
		files[service+".env"] = exports(s.envOf(service, direct))
	}
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(s.path(name), []byte(text), 0o600))
	}
	return err
}

func exports(env []string) string { return "export " + strings.Join(env, "\nexport ") + "\n" }

func (s *Stack) choose() ([]byte, error) {
	s.saved.Ports, s.saved.Passwords = map[string]int{}, map[string]string{}
	names := []string{ClickHouse, Dashboard, dashboardPages}
	for n := range s.Nodes {
		names = append(names, Name(NATS, n), Name("route", n))
	}
	for _, role := range append([]string{Client}, Services...) {
		s.saved.Passwords[role] = "p" + rand.Text()
		for n := range s.Replicas {
			names = append(names, Name(role, n))
		}
	}
	for _, name := range names {
		listener, err := listenBelowEphemeral()
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		s.saved.Ports[name] = listener.Addr().(*net.TCPAddr).Port
	}
	return json.Marshal(s.saved)
}

// listenBelowEphemeral finds a port that no outgoing connection will take while its owner is down.
func listenBelowEphemeral() (listener net.Listener, err error) {
	const first, count, tries = 20000, 10000, 100
	for range tries {
		if listener, err = net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(first+mathrand.IntN(count))); err == nil {
			break
		}
	}
	return listener, err
}

const dashboardPages = "dashboard-pages"

// DashboardLink opens the dashboard and its workbench, once that has started.
func (s *Stack) DashboardLink() (string, error) {
	token, err := os.ReadFile(s.path("dashboard.token"))
	return "http://" + s.Address(dashboardPages) + "/?token=" + strings.TrimSpace(string(token)), err
}

// ClientEnv points a user's commands at the cluster.
func (s *Stack) ClientEnv() []string { return s.envOf(Client, direct) }

func direct(address string) string { return address }

func (s *Stack) envOf(role string, route func(string) string) []string {
	var servers []string
	for n := range s.Nodes {
		servers = append(servers, fmt.Sprintf("nats://%s:%s@%s", role, s.saved.Passwords[role], route(s.Address(Name(NATS, n)))))
	}
	return []string{
		"FDEGYM_NATS_URL=" + strings.Join(servers, ","), "FDEGYM_NATS_REPLICAS=" + strconv.Itoa(s.Nodes),
		"FDEGYM_CLICKHOUSE_URL=clickhouse://default@" + route(s.Address(ClickHouse)) + "/fdegym",
	}
}
