package viewer_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/clitest"
)

func TestASliderGivesTheFiguresThatTheCommandPrints(t *testing.T) {
	u := clitest.New(t, nil)
	b := newBrowser(t)
	fill(u, rivals())
	s := view(u)
	b.open(s.base + "/leaderboard?where=level=L3")
	b.until("document.querySelector('.score')")
	before := b.texts(".score")
	b.press("#weight-contact", strings.Repeat(kb.ArrowRight, 30))
	b.until("location.search.includes('contact%3D2.5') && !document.querySelector('[aria-busy=true]')")

	printed := strings.Split(u.Fdegym(0, "score", "-l", "L3", "--set", "contact=2.5").Stdout, "\n")
	agents, scores, intervals, costs := b.texts(".agent"), b.texts(".score"), b.texts(".ci"), b.texts("td.cost")
	if len(agents) != 2 || scores[0] == before[0] {
		t.Fatalf("the page shows %q with %q, and showed %q", agents, scores, before)
	}
	for i, agent := range agents {
		row := printed[slices.IndexFunc(printed, func(line string) bool { return strings.Contains(line, " "+agent+" ") })]
		u.Contains(row, strings.Fields(strings.NewReplacer("−", "-", " to ", " ").Replace(scores[i]+" "+intervals[i]+" "+costs[i]))...)
	}
	b.sees(".card", "terse passes chatty")
	b.until("performance.getEntriesByName(location.origin + '/api/v1/scores?where=level=L3')[0]?.responseStatus === 200") // asked early

	b.click("nav a[href^='/analysis']")
	b.click("td.heat a")
	b.sees("h2", "2 runs")
	b.click("tbody tr:first-child input")
	b.click("tbody tr:last-child input")
	b.click("button[title='Tick two runs']")
	b.until("document.querySelectorAll('.timeline').length === 2")
}

func TestThePagesFollowARunAcrossARestartAndShowItsTextAsText(t *testing.T) {
	const markup = `<script>document.title='owned'</script><img src=x onerror="document.title='owned'">`
	u := clitest.New(t, nil)
	b := newBrowser(t)
	s := view(u)
	b.open(s.base)
	b.sees(".empty", "no runs yet")
	run := u.Start("--agent", "<b>bold</b>")
	b.sees("td", "<b>bold</b>")
	u.Fdegym(0, "exec", run, "--", "bin/ask", "ana", markup)
	b.sees(".feed", "To Ana: "+markup)

	s.stop()
	b.sees(".banner", "reconnecting")
	u.Fdegym(0, "exec", run, "--", "bin/ask", "ben", "Sent while it was away")
	s.again()
	b.sees(".feed", "Sent while it was away")
	b.until("!document.querySelector('.banner')")
	if events := b.texts(".feed a"); len(events) != 2 {
		t.Errorf("the page lists %q", events)
	}

	b.click("td a[href^='/runs/']")
	b.sees(".notice", "only what the agent has seen")
	u.Pipe(markup, 0, "exec", run, "--", "tee system/page.html")
	b.sees(".code:not(.typed)", markup)
	u.Fdegym(0, "submit", run)
	b.sees(".sums .total", "−0.0300")
	b.click("[data-kind=message] .when")
	b.click(".linked header button")
	b.press(".linked textarea", markup)
	b.click(".linked form button")
	b.sees(".linked .annotation", markup)
	b.click("button[name=diff]")
	b.sees(".diff .added", markup)
	b.until("document.title.includes('<b>bold</b>') && !document.querySelector('main :is(script, img, b)')")
}

func TestAPersonInTheBrowserScoresAsAScriptThatDoesTheSame(t *testing.T) {
	u := clitest.New(t, oneVariant)
	b := newBrowser(t)
	s := view(u)
	b.open(s.link)
	b.click("nav a[href='/practice']")
	b.click("[data-scenario=plain] .start button")
	b.click(".directory [name=ana]")
	run := u.SubmitAtEnd(gjson.Get(s.owner().get("/runs"), "runs.0.run").Str)
	b.press(".conversation textarea", "What is the rate?")
	b.click(".conversation .primary")
	b.sees(".thread", "3 euros a kilo")
	b.click(".office [name=inbox]")
	b.click(".office .primary")
	b.sees(".office", "Ben knows about light parcels")

	b.until("document.querySelector('.shell[data-state=connected]')")
	b.insert(".xterm-helper-textarea", "echo 'RATE = 3' > system/rate.py; echo done-$((1+1))")
	b.press(".xterm-helper-textarea", kb.Enter)
	b.sees(".tree", "rate.py")
	b.click(".tree button[title='system/fees.py']")
	b.until("document.querySelector('.ace_keyword')")
	b.press(".ace_text-input", "a", chromedp.KeyModifiers(chromedp.ModifierCtrl))
	b.press(".ace_text-input", "from rate import RATE; fee = lambda kilos: 5 if kilos <= 2 else RATE * kilos")
	b.sees(".toolbar", "Not saved")
	inBrowser(b, "reload", chromedp.Reload())
	b.sees(".ace_content", "RATE * kilos")
	b.sees(".xterm-rows", "done-2")
	b.click("button[name=save]")
	b.sees(".toolbar", "Saved")
	b.click(".desk [name=changes]")
	b.sees(".diff .added", "RATE * kilos")
	b.click(".office [name=trials]")
	b.click("button[name=trial]")
	b.sees(".office", "7 kg cost 21")
	u.RevealsNothing(inBrowser(b, "read the page", chromedp.Evaluate[string]("document.body.innerText")))
	b.click("button[name=submit]")
	b.click("dialog .primary")
	b.sees("h1", "Resolved")
	b.sees(".feed", "Ben")

	u.Must(os.WriteFile(filepath.Join(u.Dir, "same.sh"), []byte(clitest.Question+"\nbin/ask --inbox\ncat > system/fees.py <<END\n"+clitest.Solution+"END\nbin/pilot\n"), 0o644))
	scripted := gjson.Get(u.Fdegym(0, "run", "--scenarios", "cases", "plain", "-a", "script:same.sh", "--json").Stdout, "runs.0.score").Raw
	if shown := b.texts(".tile strong")[0]; shown != scripted || scripted != "0.975" {
		t.Errorf("the page shows %s, and the script scored %s", shown, scripted)
	}
	u.JSON(u.Fdegym(0, "submit", run, "--json").Stdout, "score", scripted)
}

func TestALearnerJoinsWorksThroughAnOutageAndFindsTheStandings(t *testing.T) {
	u := clitest.New(t, oneVariant)
	b := newBrowser(t)
	fill(u, rivals())
	s := view(u, "--accounts")
	b.open(s.base + "/join")
	b.sees("h1", "incomplete")
	b.open(s.base + "/runs")
	b.sees("h1", "Sign in")
	b.open(s.base + "/join#" + s.invitation("--role", "learner"))
	b.press("[name=name]", "ana")
	b.press("[name=password]", password+kb.Enter)
	b.click("[data-scenario=plain] .start button")
	b.click(".tree button[title='system/fees.py']")
	run := u.SubmitAtEnd(inBrowser(b, "read the address", chromedp.Evaluate[string]("location.pathname.split('/').pop()")))
	b.until("document.querySelector('.ace_keyword') && document.querySelector('.shell[data-state=connected]')")
	b.insert(".xterm-helper-textarea", "echo '# from the shell' >> system/fees.py")
	b.press(".xterm-helper-textarea", kb.Enter)
	b.sees(".ace_content", "# from the shell")

	s.stop()
	b.sees(".banner", "reconnecting")
	u.Serve("view", "--scenarios", "cases", "--accounts", "--addr", strings.TrimPrefix(s.base, "http://"))
	b.until("!document.querySelector('.banner') && document.querySelector('.shell[data-state=connected]')")

	b.open(s.base + "/practice")
	b.until("document.querySelector(`a[href$='" + run + "']`) && !document.querySelector('.start')")
	b.click("nav a[href='/standings']")
	b.sees(".ci", " to ")
	b.open(s.base + "/practice/rivals-1")
	b.sees("h1", "cannot be shown")
	b.open(s.base + "/runs/rivals-1")
	b.sees("h1", "Researchers only")
}
