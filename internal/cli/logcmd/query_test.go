package logcmd_test

import (
	"strings"
	"testing"
)

func TestQuery(t *testing.T) {
	inBothStores(t, func(t *testing.T, s store) {
		s.with(sample())
		const two = "SELECT run, kpi FROM runs WHERE run IN ('e-1', 'e-6') ORDER BY run"
		equal(t, "run  kpi\ne-1  190\ne-6    –\n", s.out("query", two))
		equal(t, `{"run":"e-1","kpi":190}`+"\n"+`{"run":"e-6","kpi":null}`+"\n", s.out("query", "--json", two))
		contains(t, s.out("query", "--format=markdown", two), "| e-1 | 190 |")
		equal(t, `{"n":1,"n_2":1}`+"\n", s.out("query", "--json", "SELECT n, n FROM events WHERE run = ''"))
		s.input = "\ufeff" + two + ";\r\n"
		stdout, stderr := s.run(0, "query", "-", "--format=csv", "--limit=1")
		equal(t, "run,kpi\ne-1,190\n", stdout)
		contains(t, stderr, "Cut at 1 row")
		contains(t, s.fails(2, "query", "SELECT * FROM run"), "run", "The views are events, runs")
		contains(t, s.fails(2, "query", "DROP TABLE log_events"), "read-only")
		contains(t, s.fails(2, "query", two, "--limit=0"), "--limit")
		contains(t, s.fails(1, "query", two, "--timeout=1ns"), "raise --timeout")
	})
}

func TestSearch(t *testing.T) {
	inBothStores(t, func(t *testing.T, s store) {
		other := awkward()
		other.Run(bob).Add(command("1", `echo "Ärger" > a/b`, "100%_\\")).Score(1)
		s.with(sample(), other)
		for want, args := range map[string][]string{
			"e-2/1/adapter/5 command":                              {`GREP "free TIME"`},
			"odd-2/1/adapter/3 command":                            {`"äRGER" > A/b`},
			"odd-2/1/adapter/3 output":                             {`%_\`},
			"odd-1/1/adapter/4 output":                             {"very END", "odd"},
			"e-3/1/adapter/3 incident e-4/1/grader.e-1/2 incident": {"--regexp", "^(dropped|paid) "},
			"e-4/1/stakeholder/1 reply":                            {"how it works", "--run=e-4"},
			"e-1/1/stakeholder/1 message":                          {"should", "--limit=1"},
			"":                                                     {"Free time", "--in=output,reply"},
		} {
			var found []string
			for _, record := range records(t, s.out(append([]string{"search", "--format=csv"}, args...)...))[1:] {
				found = append(found, record[0], record[7])
			}
			equal(t, want, strings.Join(found, " "))
		}
		equal(t, `{"event":"e-2/1/adapter/5","experiment":"e","run":"e-2","agent":"ann","task":"dock/base","level":"L3",`+
			`"kind":"tool_call","field":"output","excerpt":"No such file"}`+"\n", s.out("search", "such file", "--json"))
		contains(t, s.fails(0, "search", "should", "--limit=1"), "there are more")
		contains(t, s.fails(0, "search", "charge"), "Nothing matches")
		contains(t, s.fails(2, "search", "x", "--in=outputs"), `did you mean "output"`)
		contains(t, s.fails(2, "search", "(", "--regexp"), "missing closing )")
	})
}
