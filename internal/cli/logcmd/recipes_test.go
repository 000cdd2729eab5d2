package logcmd_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// recipes returns the blocks of docs/recipes.md in a language, by their headings.
func recipes(t *testing.T, language string) map[string]string {
	blocks, heading := map[string]string{}, ""
	for _, match := range regexp.MustCompile("(?ms)^#+ ([^\n]+)|^```(\\w+)\n(.*?)^```").FindAllStringSubmatch(read(t, "../../../docs/recipes.md"), -1) {
		if match[1] != "" {
			heading = match[1]
		} else if match[2] == language {
			blocks[heading] += match[3]
		}
	}
	return blocks
}

// answers checks every recipe, and that none lacks an expected answer.
func answers(t *testing.T, blocks, want map[string]string, run func(block string) string) {
	equal(t, strings.Join(slices.Sorted(maps.Keys(want)), "\n"), strings.Join(slices.Sorted(maps.Keys(blocks)), "\n"))
	for heading, block := range blocks {
		equal(t, heading+"\n"+want[heading], heading+"\n"+strings.TrimSpace(run(block)))
	}
}

func TestSQLRecipes(t *testing.T) {
	inBothStores(t, func(t *testing.T, s store) {
		s.with(sample()).out("annotate", "e-3", "--label=verdict=unlucky", "--author=kim")
		answers(t, recipes(t, "sql"), map[string]string{
			"Who costs the most to talk to":   "scenario,person,messages,cost\ndock,ops,4,0.14\ndock,cfo,1,0.1",
			"Questions that matched no topic": "person,text,times\nops,What should I know?,2",
			"Incidents by agent":              "agent,phase,incident,runs\nbob,engagement,dropped a table,1\nbob,production,paid twice,1",
			"Tools that fail":                 "name,calls,failures\nrun_command,3,1",
			"Money spent, and how much of it on attempts that did not count": "model,purpose,dollars,wasted\ntest/ann,agent,1,0.5",
			"Runs that have no score":           "run,agent,status,attempts\ne-5,bob,void,1\ne-6,ann,pending,0",
			"Runs on which annotators disagree": "run,label,authors\ne-3,verdict,2",
		}, s.csv)
	})
}
