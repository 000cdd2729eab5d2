package viewer_test

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/clitest"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

type terminal struct {
	client
	socket *websocket.Conn
}

func (c client) terminal(run string) terminal {
	c.Helper()
	socket, _, err := websocket.Dial(c.Context(), c.base+"/api/v1"+run+"/terminal?columns=97", &websocket.DialOptions{HTTPHeader: c.header}) //nolint:bodyclose // the socket owns it
	c.Must(err)
	socket.SetReadLimit(-1)
	c.Cleanup(func() { _ = socket.CloseNow() })
	return terminal{c, socket}
}

// enter types a line, and reads until the screen shows a text.
func (t terminal) enter(line, shown string) {
	t.Helper()
	t.Must(t.socket.Write(t.Context(), websocket.MessageBinary, []byte(line+"\r")))
	t.await(shown)
}

func (t terminal) await(shown string) {
	t.Helper()
	for screen := ""; !strings.Contains(screen, shown); {
		_, data, err := t.socket.Read(t.Context())
		if screen += string(data); err != nil {
			t.Fatalf("%v, with no %q in:\n%s", err, shown, screen)
		}
	}
}

func (t terminal) closesWith(status websocket.StatusCode) {
	t.Helper()
	for {
		if _, _, err := t.socket.Read(t.Context()); err != nil {
			if websocket.CloseStatus(err) != status {
				t.Fatalf("it closed with %v, want %d", err, status)
			}
			return
		}
	}
}

func saving(path, text, version string) string {
	return fmt.Sprintf(`{"path": %q, "text": %q, "version": %q}`, path, text, version)
}

func TestARunOutlivesItsTabAndTheDashboardOfACluster(t *testing.T) {
	u := clitest.New(t, oneVariant)
	u.JoinCluster()
	defer u.Services("adapter", "grader", "stakeholder", "dispatcher", "recorder")()
	s := view(u)
	c := s.owner()
	run := c.startCase()
	c.post(run+"/contacts", `{"do": "ask", "to": "ana", "text": "What is the rate?"}`)
	version := gjson.Get(c.get(run+"/file?path=system/fees.py"), "version").Str
	c.api(200, "PUT", run+"/file", saving("system/fees.py", clitest.Solution, version))
	first := c.terminal(run)
	first.enter("kept=$((6*7)); stty size", "24 97")
	second := c.terminal(run)
	first.closesWith(4001)
	second.await("24 97")

	s.stop()
	s.again()
	third := c.terminal(run)
	third.await("24 97")
	third.enter("seq 200000; echo kept=$kept", "kept=42")
	third.enter("exit", "")
	third.closesWith(4000)
	last := c.terminal(run)
	last.enter("echo new$kept-$((1+1))", "new-2")
	u.JSON(c.get(run+"/office"), "history.#.data.reply", `["It is 3 euros a kilo."]`)
	u.JSON(c.get(run+"/changes"), "#.[path,how]", `[["system/fees.py","changed"]]`)
	for _, route := range []string{run, run + "/office", "/workbench/cases"} {
		u.RevealsNothing(c.get(route))
	}

	u.JSON(c.post(run+"/submit", "{}"), "debrief.[arithmetic.score,contacts.#.price,contacts.#.won,missed.#.person,changes.#.path]",
		`[0.99,[0.01],[1],["Ben"],["system/fees.py"]]`)
	last.closesWith(4002)
	c.api(409, "PUT", run+"/file", saving("late.py", "", ""))
	u.JSON(c.post(run+"/submit", "{}"), "debrief.arithmetic.score", "0.99")
}

func TestWhatTheWorkbenchCannotShowGetsAClearMessage(t *testing.T) {
	u := clitest.New(t, oneVariant)
	c := view(u).owner()
	run := c.startCase()
	u.Pipe(`ln -s /etc/passwd out; ln -s /etc up; mkfifo pipe; printf 'a\0b' > binary; truncate -s 2M huge; yes | head -c 900000 > long
		python3 -c 'import sqlite3; sqlite3.connect("odd #?.db").executescript("""
			CREATE TABLE "a ""b" (n, raw, none); INSERT INTO "a ""b" WITH RECURSIVE s(n) AS (SELECT 1 UNION SELECT n+1 FROM s LIMIT 150) SELECT n, zeroblob(3), NULL FROM s""")'
		head -c 200 odd*.db > damaged.db`, 0, "exec", path.Base(run), "--", "sh")
	for name, cause := range map[string]string{
		"../secret": "outside the workspace", "/etc/passwd": "outside the workspace", "out": "symbolic link", "up/passwd": "leads outside",
		"pipe": "not a regular file", "system": "not a regular file", "binary": "binary", "huge": "1 MiB",
	} {
		u.Contains(c.api(422, "GET", run+"/file?path="+name, ""), cause)
		u.Contains(c.api(422, "PUT", run+"/file", saving(name, "x", "any")), cause)
	}
	for name, cause := range map[string]string{"damaged.db": "malformed", "long": "not a database", "out": "symbolic link", "gone.db": "no such file"} {
		u.Contains(c.api(422, "GET", run+"/table?path="+name, ""), cause)
	}
	u.JSON(c.get(run+"/table?offset=149&path="+url.QueryEscape("odd #?.db")), "[name,total,rows]", `["a \"b",150,[["150","<3 bytes>",null]]]`)
	u.JSON(c.get(run+"/files"), `#(type!="file")#.type`, `["database","database","link","other","link"]`)
	if text := gjson.Get(c.get(run+"/file?path=long"), "text").Str; len(text) != 900000 {
		t.Errorf("a long file came back with %d bytes", len(text))
	}
	u.Contains(c.api(422, "PUT", run+"/file", saving("new", strings.Repeat("x", 1<<20+1), "")), "1 MiB")
	u.Contains(c.api(422, "PUT", run+"/file", saving("system/fees.py", "", "")), "exists already")
	u.Contains(c.api(422, "PUT", run+"/file", saving("system/fees.py", "", "stale")), "has changed")
	u.Contains(c.api(422, "POST", run+"/contacts", `{"do": "ask", "to": "nobody", "text": "Hello?"}`), "nobody")
	u.Contains(c.api(422, "POST", "/workbench/runs", `{"scenario": "plain", "level": "L9"}`), "L9")
	u.JSON(c.get(run+"/changes"), `#(path%"system/*")#`, "[]")
	u.JSON(c.post(run+"/submit", "{}"), "state", `"graded"`)
}

func TestOnlyAFirstRunCountsAndEachIsOfAnUnseenVariant(t *testing.T) {
	u := clitest.New(t, scenariotest.Edits{"live": ""})
	u.Env = append(u.Env, "FDEGYM_WORKBENCH_OPEN_RUNS=1")
	c := view(u).owner()
	first := c.startCase()
	u.JSON(c.get("/runs"), "runs.#.variant", `[""]`)
	u.Contains(c.api(http.StatusTooManyRequests, "POST", "/workbench/runs", `{"scenario": "plain"}`), "submit one first")
	u.JSON(c.post(first+"/submit", "{}"), "[level,practice]", `["L3",false]`)
	u.JSON(c.post(c.startCase()+"/submit", "{}"), "practice", "true")
	u.JSON(c.get("/workbench/cases"), "0.[status,unseen,first_runs,acceptance]", `["attempted",0,1,0]`)
	u.JSON(u.Fdegym(0, "score", "--json", "--pool-people").Stdout, "groups.#.[agent,person,practice,rank]",
		`[["people",true,false,1],["person:owner (practice)",true,true,null]]`)
	u.Contains(u.Fdegym(0, "export", "--format", "jsonl", "-o", "-").Stdout, `"label":"person:owner"`, `"practice":true`)
}

func TestASecondRunOfACaseWaitsUntilTheFirstIsSubmitted(t *testing.T) {
	u := clitest.New(t, oneVariant)
	s := view(u, "--accounts")
	ana, bob := s.member("ana", "learner"), s.member("bob", "learner")
	first := ana.startCase()
	u.Contains(ana.api(http.StatusConflict, "POST", "/workbench/runs", `{"scenario": "plain", "level": "L0"}`), "a run of this case open")
	bob.startCase()
	ana.post(first+"/submit", "{}")
	u.JSON(ana.get(ana.startCase()), "[state,practice]", `["open",true]`)
}

func TestAnIdleRunIsSubmittedAsItStands(t *testing.T) {
	u := clitest.New(t, oneVariant)
	u.Env = append(u.Env, "FDEGYM_WORKBENCH_IDLE=1s")
	c := view(u).owner()
	run := c.startCase()
	c.await("/runs", "runs.#.status", `["scored"]`)
	u.Contains(u.Fdegym(0, "show", path.Base(run)).Stdout, "with nothing done")
	u.Eventually("its holder has left", func() bool { return len(u.Holders()) == 0 })
}
