// Package customer runs the live side of a simulated customer: its services, its LLM gateway, and
// the logs in which incidents show.
package customer

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/pyhost"
	"github.com/fdegym/fdegym/pkg/workspace"
)

// The modes: during the engagement, and in grading.
const (
	Dev  = "dev"
	Prod = "prod"
)

// Config says which site to open.
type Config struct {
	World *pyhost.World
	Mode  string
	// RunDir gets the logs and the services' state. No sandbox may see it.
	RunDir string
	Models *model.Registry
	// Record publishes model calls and live incidents.
	Record func(ctx context.Context, at time.Time, payload event.Payload) error
	// Broke is told of a fault that spoils the work, such as an outage of the model's provider.
	Broke func(error)
}

// Site is one attempt's, or one grading's, own copy of the customer's systems.
type Site struct {
	Config
	// Services is where each one answers.
	Services map[string]pyhost.ServiceAddress

	gatewayURL string
	ports      []int
	watch      *incidentWatch
	closeOnce  sync.Once
	stops      []func()
}

// Open starts the gateway and the services, if the case has them. The caller must Close the site.
func Open(ctx context.Context, config Config) (*Site, error) {
	s := &Site{Config: config, Services: map[string]pyhost.ServiceAddress{}}
	s.watch = &incidentWatch{site: s}
	if err := s.open(ctx); err != nil {
		s.stop()
		return nil, err
	}
	return s, nil
}

func (s *Site) open(ctx context.Context) error {
	engagement := s.World.Task.Scenario.Engagement
	if err := os.MkdirAll(filepath.Join(s.RunDir, logsFolder), 0o700); err != nil {
		return err
	}
	if engagement.Gateway {
		if err := s.openGateway(ctx); err != nil {
			return err
		}
	}
	prefix := map[string]string{Prod: "prod_"}[s.Mode]
	for _, service := range engagement.Services {
		address := pyhost.ServiceAddress{
			StateDir: filepath.Join(s.RunDir, "state", prefix+service.Name), Log: LogPath(s.RunDir, prefix+service.Name),
		}
		if err := os.MkdirAll(address.StateDir, 0o700); err != nil {
			return err
		}
		stop, err := s.World.Serve(ctx, service.Script, s.Mode, &address, s.caseChat, s.Broke)
		if err != nil {
			return err
		}
		s.Services[service.Name], s.ports, s.stops = address, append(s.ports, address.Port), append(s.stops, stop)
	}
	if len(s.Services) > 0 {
		s.stops = append(s.stops, s.watch.start(ctx))
	}
	return nil
}

// Access is what case code that works on a workspace may reach here.
func (s *Site) Access(workspace string) pyhost.Access {
	return pyhost.Access{Workspace: workspace, Ports: s.ports, Chat: s.caseChat}
}

// Wiring is the files that tell a workspace where the site is.
func (s *Site) Wiring() filetree.Tree {
	urls := map[string]string{}
	for name, address := range s.Services {
		urls[name] = address.URL
	}
	return workspace.Wiring(s.gatewayURL, urls)
}

func (s *Site) stop() {
	s.closeOnce.Do(func() {
		for _, stop := range s.stops {
			stop()
		}
	})
}

// Close stops the site, and returns the incidents that its services logged. Each has been recorded.
// It may be called again.
func (s *Site) Close(ctx context.Context) ([]string, error) {
	s.stop()
	err := s.watch.read(ctx, true)
	return s.watch.found, cmp.Or(err, context.Cause(ctx))
}
