package local

import (
	_ "embed"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

//go:embed users.conf
var users string

// process is one member of the cluster.
type process struct {
	name      string
	args, env []string
	// ready is given what the process has printed.
	ready func(output string) bool
	// patience replaces startWait.
	patience time.Duration
}

func (s *Stack) natsFiles() map[string]string {
	var passwords string
	for role, password := range s.saved.Passwords {
		passwords += fmt.Sprintf("%s_PASSWORD: %q\n", strings.ToUpper(role), password)
	}
	var routes []string
	for n := range s.Nodes {
		routes = append(routes, fmt.Sprintf("%q", "nats://route:"+s.saved.Passwords[Client]+"@"+s.Address(Name("route", n))))
	}
	files := map[string]string{}
	for n := range s.Nodes {
		name := Name(NATS, n)
		config := fmt.Sprintf("server_name: %s\nlisten: %s\njetstream {store_dir: %q}\n", name, s.Address(name), s.path(name))
		if s.Nodes > 1 {
			config += fmt.Sprintf("cluster {name: fdegym, listen: %s, no_advertise: true, routes: [%s], authorization {user: route, password: %q}}\n",
				s.Address(Name("route", n)), strings.Join(routes, ", "), s.saved.Passwords[Client])
		}
		files[name+".conf"] = config + passwords + users
	}
	return files
}

func (s *Stack) servers() []process {
	servers := []process{{
		name: ClickHouse, args: []string{s.Self, ClickHouse, "--data", s.path(ClickHouse), "--port", strconv.Itoa(s.saved.Ports[ClickHouse])},
		ready: func(output string) bool { return strings.Contains(output, "clickhouse://") }, patience: fetchWait,
	}}
	for n := range s.Nodes {
		name := Name(NATS, n)
		servers = append(servers, process{name: name, args: []string{s.Self, NATS, s.path(name + ".conf")}, ready: func(string) bool {
			conn, err := net.Dial("tcp", s.Address(name))
			return err == nil && conn.Close() == nil
		}})
	}
	return servers
}

func (s *Stack) services() (services []process) {
	for _, service := range Services {
		for n := range s.Replicas {
			services = append(services, s.service(service, n, s.envOf(service, func(address string) string {
				if s.Route == nil {
					return address
				}
				return s.Route(n, address)
			})))
		}
	}
	if s.WithDashboard {
		env := append(s.ClientEnv(), "FDEGYM_DATA="+s.Dir, "FDEGYM_DASHBOARD_ADDR="+s.Address(dashboardPages))
		services = append(services, s.service(Dashboard, 0, env))
	}
	return services
}

func (s *Stack) service(service string, replica int, env []string) process {
	name := Name(service, replica)
	probe := &http.Client{Timeout: 5 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	return process{
		name: name, args: []string{s.Product, "serve", service, "--admin-addr", s.Address(name)}, env: slices.Concat(env, s.Env),
		ready: func(string) bool {
			response, err := probe.Get("http://" + s.Address(name) + "/readyz")
			return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
		},
	}
}
