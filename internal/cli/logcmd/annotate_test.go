package logcmd_test

import (
	"strings"
	"testing"
)

const annotated = "SELECT run, event, author, label, value, note FROM annotations WHERE author != 'test' ORDER BY at"

func TestAnnotationsReachScoresAndChangeNone(t *testing.T) {
	inBothStores(t, func(t *testing.T, s store) {
		before := s.with(sample()).scores()
		equal(t, "Added 2 annotations.\n", s.out("annotate", "e-1", "--label=verdict=good", "--label=seen", "--note=Fine.", "--author=kim"))
		s.out("annotate", "e-2/1/adapter/5", "--label=verdict=bad", "--author=kim")
		s.out("annotate", "e-2", "--label=verdict=good", "--author=lee")
		equal(t, "run,event,author,label,value,note\ne-1,,kim,verdict,good,Fine.\ne-1,,kim,seen,,\n"+
			"e-2,e-2/1/adapter/5,kim,verdict,bad,\ne-2,,lee,verdict,good,\n", s.csv(annotated))
		contains(t, s.scores("--where=label.verdict=good"), `"scored": 2`, `"score": 0.85`)
		equal(t, before, s.scores())
		s.out("verify")
	})
}

func TestAnnotationsFromCSVAsSpreadsheetsSaveIt(t *testing.T) {
	const want = "run,event,author,label,value,note\ne-1,,kim,grade,'-1,\"Slow; but \"\"right\"\",\nin the end\"\n" +
		"e-2,e-2/1/adapter/5,me,,,Wrong path\n"
	const note = "\"Slow; but \"\"right\"\",\nin the end\""
	for name, text := range map[string]string{
		"our own":    want,
		"Windows":    "\ufeff" + strings.ReplaceAll(want, "\n", "\r\n"),
		"semicolons": "sep=;\nReview of May;;\n\n Note ;RUN;Label;Value;Author;Event;score\n" + note + "; e-1 ;Grade;-1;kim;;0,5\n;;;\n;e-3;;;;;1\nWrong path;;;;;e-2/1/adapter/5\n",
		"tabs":       "\trun\tevent\tlabel\tvalue\tnote\tauthor\n0\te-1\t\tgrade\t-1\t" + note + "\tkim\n1\te-2\te-2/1/adapter/5\t\t\tWrong path\t\n",
	} {
		t.Run(name, func(t *testing.T) {
			s, file := inSQLite(t).with(sample()), write(t, temp(t, "labels.csv"), text)
			equal(t, "Added 2 annotations.\n", s.out("annotate", "--from", file, "--author=me"))
			equal(t, "Added 0 annotations; passed over 2 repeats.\n", s.out("annotate", "--from", file, "--author=me"))
			equal(t, want, s.csv(annotated))
			equal(t, `{"value":"-1"}`+"\n", s.out("query", "--json", "SELECT value FROM annotations WHERE label = 'grade'"))
		})
	}
}

func TestABadAnnotationIsNamedAndNoneIsAdded(t *testing.T) {
	s := inSQLite(t).with(sample())
	for row, want := range map[string]string{
		"e-11,,a,,":                  `line 3: unknown run "e-11"; did you mean "e-1"`,
		"e-1,e-1/9/adapter/1,a,,":    "line 3: run e-1 has no event",
		"e-1,e-2/1/adapter/1,a,,":    "is not one of run e-1",
		",,a,,":                      "names no run",
		"e-1,,,high,":                "has no label",
		"e-1,,a=b,,":                 "may hold only",
		"e-1,,a,b,one, two":          `the cell "two" has no header`,
		"e-1,,a,b,\"open\ne-2,,a,b,": "line 3",
		"e-1,,a,b,caf\xe9":           "line 3 is not UTF-8",
		"e-1,,a,b," + strings.Repeat("x", 17<<10): "a note may have 16 KiB",
	} {
		s.input = "run,event,label,value,note\ne-2,,fine,,\n" + row + "\n"
		contains(t, s.fails(2, "annotate", "--from=-", "--author=me"), want)
	}
	s.input = "e-1,verdict,good\n"
	contains(t, s.fails(2, "annotate", "--from=-"), "no header")
	contains(t, s.fails(2, "annotate", "e-1"), "give a label or a note")
	contains(t, s.fails(2, "annotate", "--note=x"), "name a run")
	equal(t, "run,event,author,label,value,note\n", s.csv(annotated))
}
