package deploy

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"text/template"
	"time"

	"github.com/kelseyhightower/envconfig"
	"github.com/nats-io/nats-server/v2/server"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/serve"
)

// enter gives the test a container's environment.
func (c container) enter(t *testing.T) {
	for name, value := range c.env {
		t.Setenv(name, value)
	}
}

// natsOptions has the server's own parser read a container's configuration.
func (c container) natsOptions(t *testing.T) *server.Options {
	root := t.TempDir()
	for path, text := range c.files {
		must(0, os.MkdirAll(filepath.Join(root, filepath.Dir(path)), 0o700))
		must(0, os.WriteFile(filepath.Join(root, path), []byte(text), 0o600))
	}
	c.enter(t)
	return must(server.ProcessConfigFile(filepath.Join(root, c.args[1])))
}

func TestEveryServiceIsDeployedWithSettingsThatFit(t *testing.T) {
	var names strings.Builder
	must(0, envconfig.Usaget("", &app.Settings{}, &names, template.Must(template.New("").Parse("{{range .}}{{.Key}} {{end}}"))))
	known := strings.Fields(names.String())

	for platform, load := range map[string]func(*testing.T) map[string]container{"Compose": composed, "Kubernetes": kustomized} {
		containers := load(t)
		broker := containers["nats"].natsOptions(t)
		if !broker.SyncAlways || containers["clickhouse"].files["/etc/clickhouse-server/users.d/fdegym.xml"] != read("clickhouse/users.xml") {
			t.Errorf("%s: NATS does not flush every event, or ClickHouse lacks its users", platform)
		}
		for _, service := range serve.Names() {
			t.Run(platform+"/"+service, func(t *testing.T) {
				c := containers[service]
				if !slices.Equal(c.args, []string{"serve", service}) {
					t.Fatalf("it runs %q", c.args)
				}
				for name := range c.env {
					if strings.HasPrefix(name, "FDEGYM_") && !slices.Contains(known, name) {
						t.Errorf("%s is no setting", name)
					}
				}
				c.enter(t)
				t.Chdir(t.TempDir())
				settings := must(app.LoadSettings())
				if servers := max(len(broker.Routes), 1); max(int(settings.NATSReplicas), 1) != servers {
					t.Errorf("%d replicas on %d servers", settings.NATSReplicas, servers)
				}
				if grace := must(time.ParseDuration(c.grace)); grace < settings.Drain+5*time.Second {
					t.Errorf("it is killed after %v, and drains for %v", grace, settings.Drain)
				}
				if c.mayUnshare != (service == "adapter" || service == "grader") {
					t.Errorf("it has what a sandbox needs: %v", c.mayUnshare)
				}
				checkLogins(t, service, settings, broker, containers["clickhouse"])
			})
		}
	}
}

func checkLogins(t *testing.T, service string, settings app.Settings, broker *server.Options, clickhouse container) {
	role := strings.Replace(service, "dashboard", "client", 1)
	if !slices.ContainsFunc(broker.Users, func(user *server.User) bool {
		return user.Username == role && settings.NATSURL == "nats://"+url.UserPassword(role, user.Password).String()+"@nats:4222"
	}) {
		t.Errorf("NATS would not admit it as %s", role)
	}
	var logURL string
	if password, needsLog := clickhouse.env["CLICKHOUSE_"+strings.ToUpper(role)+"_PASSWORD"]; needsLog {
		logURL = "clickhouse://" + role + ":" + password + "@clickhouse:9000/fdegym"
	}
	if settings.ClickHouseURL != logURL {
		t.Errorf("its log is %q, want %q", settings.ClickHouseURL, logURL)
	}
	if service == "dashboard" && settings.DashboardToken == "" {
		t.Error("it has no token")
	}
}
