package viewer_test

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/clitest"
)

const password = "correct horse"

func (s *site) invitation(flags ...string) string {
	s.Helper()
	_, secret, _ := strings.Cut(strings.TrimSpace(s.Fdegym(0, append([]string{"invite"}, flags...)...).Stdout), "#")
	return secret
}

func joining(invitation, name, password string) string {
	return fmt.Sprintf(`{"invitation": %q, "name": %q, "password": %q}`, invitation, name, password)
}

func signingIn(name, password string) string {
	return fmt.Sprintf(`{"name": %q, "password": %q}`, name, password)
}

// admitted returns a client with the cookie that a route gives.
func (s *site) admitted(path, body string) client {
	s.Helper()
	_, header := s.stranger().expect(http.StatusNoContent, "POST", "/api/v1"+path, body)
	s.Contains(header.Get("Set-Cookie"), "HttpOnly", "SameSite=Lax")
	cookie, _, _ := strings.Cut(header.Get("Set-Cookie"), ";")
	return s.stranger().with("Cookie", cookie)
}

func (s *site) member(name, role string) client {
	s.Helper()
	return s.admitted("/join", joining(s.invitation("--role", role), name, password))
}

// everyRoute calls try with each route of the OpenAPI description, filled in with a sound request.
func everyRoute(s *site, run string, try func(id, method, path, body string)) {
	s.Helper()
	bodies := map[string]string{
		"annotate": `{"note": "n"}`, "workbench-start": `{"scenario": "plain"}`, "workbench-contact": `{"do": "inbox"}`,
		"workbench-save": `{"path": "x", "text": ""}`,
	}
	queries := map[string]string{"search": "?q=fee", "workbench-open": "?path=TASK.md", "workbench-table": "?path=TASK.md"}
	description, _ := s.stranger().expect(200, "GET", "/openapi.json", "")
	for pattern, methods := range gjson.Get(description, "paths").Map() {
		for method, operation := range methods.Map() {
			id, body := operation.Get("operationId").Str, ""
			if method != "get" {
				body = cmp.Or(bodies[id], "{}")
			}
			try(id, strings.ToUpper(method), strings.NewReplacer("{run}", run, "{name}", "ana").Replace(pattern)+queries[id], body)
		}
	}
}

func TestEveryRouteRefusesAStrangerAndAnotherLearner(t *testing.T) {
	u := clitest.New(t, oneVariant)
	s := view(u, "--accounts")
	ana, bob, rita := s.member("ana", "learner"), s.member("bob", "learner"), s.member("rita", "researcher")
	run := ana.startCase()
	public, bobsOwn := []string{"me", "sign-in", "join"}, []string{"sign-out", "standings", "workbench-library", "workbench-start"}
	tryAll := func() (tried int) {
		everyRoute(s, path.Base(run), func(id, method, path, body string) {
			if tried++; slices.Contains(public, id) {
				return
			}
			s.stranger().expect(401, method, path, body)
			s.stranger().with("Cookie", "fdegym=guess").with("Authorization", "Bearer ").expect(401, method, path, body)
			switch {
			case slices.Contains(bobsOwn, id):
			case strings.HasPrefix(id, "workbench-"):
				bob.expect(404, method, path, body)
				rita.expect(404, method, path, body)
			default:
				bob.expect(403, method, path, body)
				ana.expect(403, method, path, body)
			}
		})
		return tried
	}
	if tried := tryAll(); tried < 30 {
		t.Fatalf("only %d routes were tried", tried)
	}
	u.JSON(ana.post(run+"/submit", "{}"), "state", `"graded"`)
	tryAll()
	u.JSON(bob.get("/workbench/cases"), "#.[status,first_runs,runs]", `[["new",1,[]]]`)
	u.JSON(bob.get("/standings"), "#.[agent,score,rank]", `[["person:ana",0,1]]`)
	u.JSON(rita.get("/runs"), "runs.#.agent", `["person:ana"]`)
}

func TestAloneTheWorkbenchStillNeedsTheToken(t *testing.T) {
	s := view(clitest.New(t, oneVariant))
	everyRoute(s, "any-1", func(id, method, path, body string) {
		if strings.HasPrefix(id, "workbench-") {
			s.stranger().expect(401, method, path, body)
		}
	})
	s.stranger().expect(401, "GET", "/?token=guess", "")
	_, header := s.stranger().expect(303, "GET", "/runs?sort=score&token="+s.token, "")
	if header.Get("Location") != "/runs?sort=score" {
		t.Errorf("the link leads to %s", header.Get("Location"))
	}
	cookie, _, _ := strings.Cut(header.Get("Set-Cookie"), ";")
	s.stop()
	s.again()
	s.JSON(s.stranger().with("Cookie", cookie).get("/workbench/cases"), "#.scenario", `["plain"]`)
}

func TestOtherSitesAreRefused(t *testing.T) {
	s := view(clitest.New(t, oneVariant))
	const terminal = "/workbench/runs/any-1/terminal"
	s.owner().with("Host", "rebound.example").api(403, "GET", "/overview", "")
	s.owner().with("Host", "localhost:1").api(200, "GET", "/overview", "")
	s.owner().with("Origin", s.base).api(404, "GET", terminal, "")
	for _, origin := range []string{"http://elsewhere.example", "http://127.0.0.1:1", "null"} {
		s.owner().with("Origin", origin).with("Upgrade", "websocket").api(403, "GET", terminal, "")
		s.owner().with("Origin", origin).api(403, "POST", "/workbench/runs", `{"scenario": "plain"}`)
	}
	s.owner().with("Sec-Fetch-Site", "same-site").api(403, "POST", "/workbench/runs", `{"scenario": "plain"}`)
	_, header := s.stranger().expect(200, "GET", "/runs/any-1", "")
	if policy := header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %s", policy)
	}
}

func TestUnsafeSettingsAreRefusedBeforeListening(t *testing.T) {
	u := clitest.New(t, nil)
	u.Contains(u.Fdegym(2, "view", "--addr", "0.0.0.0:0").Stderr, "needs authentication")
	u.Contains(u.Fdegym(2, "view", "--addr", "0.0.0.0:0", "--accounts").Stderr, "TLS proxy")
	u.Env = append(u.Env, "FDEGYM_DASHBOARD_URL=https://gym.example")
	u.Contains(u.Fdegym(2, "view").Stderr, "needs authentication")
	u.Env = append(u.Env, "FDEGYM_DASHBOARD_TOKEN=short")
	u.Contains(u.Fdegym(2, "view").Stderr, "at least 16")
}

func TestBehindAProxyCookiesAreSecureAndReadingNeedsTheToken(t *testing.T) {
	const token = "a-long-enough-token"
	u := clitest.New(t, nil)
	first := view(u)
	first.stop()
	u.Env = append(u.Env, "FDEGYM_DASHBOARD_URL=https://gym.example", "FDEGYM_DASHBOARD_TOKEN="+token)
	if link := view(u, "--addr", strings.TrimPrefix(first.base, "http://")).link; link != "https://gym.example/" {
		t.Errorf("it printed %s", link)
	}
	c := first.stranger().with("Host", "gym.example").with("Origin", "https://gym.example")
	c.api(401, "GET", "/overview", "")
	c.with("Authorization", "Bearer "+first.token).api(401, "GET", "/overview", "")
	c.with("Authorization", "Bearer "+token).get("/overview")
	c.with("Origin", "http://gym.example").api(403, "POST", "/sign-in", signingIn("", token))
	_, header := c.expect(204, "POST", "/api/v1/sign-in", signingIn("", token))
	u.Contains(header.Get("Set-Cookie"), "__Host-fdegym=", "Secure")
}

func TestAnAccountsLife(t *testing.T) {
	s := view(clitest.New(t, nil), "--accounts")
	stranger, rita := s.stranger(), s.member("Rita", "researcher")
	_, invitation, _ := strings.Cut(gjson.Get(rita.post("/invitations", "{}"), "path").Str, "#")
	for body, cause := range map[string]string{
		joining(invitation, "rita", password): "taken", joining(invitation, "owner", password): "kept for",
		joining(invitation, "a b", password): "a name has", joining(invitation, "ana", "short"): "10 to", joining("guess", "ana", password): "invitation",
	} {
		s.Contains(stranger.api(422, "POST", "/join", body), cause)
	}
	first := s.admitted("/join", joining(invitation, "ana", password))
	s.JSON(first.get("/me"), "[name,role,reads]", `["ana","learner",false]`)
	stranger.api(422, "POST", "/join", joining(s.invitation("--reset", "rita"), "eve", password))

	second := s.admitted("/sign-in", signingIn(" ANA", password))
	first.api(204, "POST", "/sign-out", "")
	first.api(401, "GET", "/standings", "")
	second.get("/standings")
	rita.api(204, "POST", "/accounts/ana/disable", "")
	second.api(401, "GET", "/standings", "")
	stranger.api(422, "POST", "/sign-in", signingIn("ana", password))
	s.JSON(s.admitted("/join", joining(s.invitation("--reset", "ana"), "ana", "another password")).get("/me"), "role", `"learner"`)

	// The allowance fills again with time, so a slow machine gets a few more tries.
	for tries := 1; ; tries++ {
		response := stranger.send("POST", "/api/v1/sign-in", signingIn("rita", "a wrong password"))
		if s.Must(response.Body.Close()); response.StatusCode == http.StatusTooManyRequests {
			break
		}
		if response.StatusCode != http.StatusUnprocessableEntity || tries == 15 {
			t.Fatalf("wrong password %d: %s", tries, response.Status)
		}
	}
	s.admitted("/sign-in", signingIn("ana", "another password"))
}

func TestAnInvitationLeadsToTheDashboardsAddress(t *testing.T) {
	u := clitest.New(t, nil)
	u.Contains(u.Fdegym(0, "invite", "--addr", ":9999").Stdout, "http://127.0.0.1:9999/")
	u.Env = append(u.Env, "FDEGYM_DASHBOARD_URL=https://gym.example.org")
	u.Contains(u.Fdegym(0, "invite").Stdout, "https://gym.example.org/")
}
