package viewer_test

import (
	"bufio"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/clitest"
	"github.com/fdegym/fdegym/pkg/eventlog/sqlite"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

// oneVariant leaves the workbench no choice but plain/base.
var oneVariant = scenariotest.Edits{
	"plain/variants.json": `{"base": {"rate": 3, "currency": "euros", "rounding": null, "limit": 2}}`, "live": "",
}

// site is a running `fdegym view`.
type site struct {
	*clitest.User
	link, base, token string
	stop              func()
}

func view(u *clitest.User, flags ...string) *site {
	u.Helper()
	s := &site{User: u}
	s.link, s.stop = u.Serve(append([]string{"view", "--scenarios", "cases", "--as", "owner"}, flags...)...)
	link, err := url.Parse(s.link)
	u.Must(err)
	s.base, s.token = "http://"+link.Host, link.Query().Get("token")
	return s
}

// again starts a site that was stopped, at the same address.
func (s *site) again() {
	s.Helper()
	*s = *view(s.User, "--addr", strings.TrimPrefix(s.base, "http://"))
}

func fill(u *clitest.User, builder *resultstest.Builder) {
	u.Helper()
	log, err := sqlite.Open(u.Context(), filepath.Join(u.Dir, ".fdegym/log.db"))
	u.Must(err)
	builder.Fill(u, log)
	u.Must(log.Close())
}

// client sends the same headers with each request.
type client struct {
	*site
	header http.Header
}

func (s *site) stranger() client { return client{s, http.Header{}} }
func (s *site) owner() client    { return s.stranger().with("Authorization", "Bearer "+s.token) }

func (c client) with(name, value string) client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

// send's caller closes the body.
func (c client) send(method, path, body string) *http.Response {
	c.Helper()
	request, err := http.NewRequestWithContext(c.Context(), method, c.base+path, strings.NewReader(body))
	c.Must(err)
	if request.Header = c.with("Content-Type", "application/json").header; c.header.Get("Host") != "" {
		request.Host = c.header.Get("Host")
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	c.Must(err)
	return response
}

func (c client) expect(status int, method, path, body string) (string, http.Header) {
	c.Helper()
	response := c.send(method, path, body)
	defer response.Body.Close()
	if response.StatusCode != status && response.Header.Get("Content-Type") == "text/event-stream" {
		c.Fatalf("%s %s opens a stream, want %d", method, path, status)
	}
	reply, err := io.ReadAll(response.Body)
	if c.Must(err); response.StatusCode != status {
		c.Fatalf("%s %s: %s, want %d\n%.1000s", method, path, response.Status, status, reply)
	}
	return string(reply), response.Header
}

func (c client) api(status int, method, path, body string) string {
	c.Helper()
	reply, _ := c.expect(status, method, "/api/v1"+path, body)
	return reply
}

func (c client) get(path string) string {
	c.Helper()
	return c.api(http.StatusOK, http.MethodGet, path, "")
}

func (c client) post(path, body string) string {
	c.Helper()
	return c.api(http.StatusOK, http.MethodPost, path, body)
}

func (c client) await(path, part, want string) {
	c.Helper()
	c.Eventually(path+" has "+want+" at "+part, func() bool { return gjson.Get(c.get(path), part).Raw == want })
}

// startCase returns the path of the new run in the workbench's routes.
func (c client) startCase() string {
	c.Helper()
	return "/workbench/runs/" + c.SubmitAtEnd(gjson.Get(c.post("/workbench/runs", `{"scenario": "plain"}`), "run").String())
}

type frame struct{ id, kind, data string }

// stream opens server-sent events. Its next returns those with data.
func (c client) stream(path string) (next func() frame) {
	c.Helper()
	response := c.send(http.MethodGet, "/api/v1"+path, "")
	c.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 1<<20)
	read := func(wanted func(frame) bool) (f frame) {
		c.Helper()
		for lines.Scan() {
			name, value, _ := strings.Cut(lines.Text(), ": ")
			if field := map[string]*string{"id": &f.id, "event": &f.kind, "data": &f.data}[name]; field != nil {
				*field = value
			} else if name == "" && wanted(f) {
				return f
			} else {
				f = frame{}
			}
		}
		c.Fatalf("the stream ended: %v", lines.Err())
		return f
	}
	if c.header.Get("Last-Event-ID") == "" {
		read(func(f frame) bool { return f.id != "" }) // from here on, it misses nothing
	}
	return func() frame { return read(func(f frame) bool { return f.data != "" }) }
}
