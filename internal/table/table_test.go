package table_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/internal/table"
)

func written(t *testing.T, rows table.Table, format table.Format) string {
	t.Helper()
	var out strings.Builder
	if err := rows.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	rows := table.Table{
		Columns: []table.Column{{Key: "name", Title: "who"}, {Key: "score", Title: "score", Show: table.Decimals(2)}, {Key: "tags"}},
		Notes:   []string{"A note."},
	}
	rows.Add("日本", new(-0.001), []string{"a", "b"})
	rows.Add("abcde", (*float64)(nil), nil)
	rows.Add("z", math.Copysign(0, -1), nil)
	for format, want := range map[table.Format]string{
		table.Text:     "who    score\n日本    0.00\nabcde      –\nz       0.00\n\nA note.\n",
		table.Markdown: "| who   | score |\n| ----- | ----: |\n| 日本  |  0.00 |\n| abcde |     – |\n| z     |  0.00 |\n\n- A note.\n",
		table.CSV:      "name,score,tags\n日本,-0.001,a; b\nabcde,,\nz,0,\n",
		table.JSON: `{"name":"日本","score":-0.001,"tags":["a","b"]}` + "\n" +
			`{"name":"abcde","score":null,"tags":null}` + "\n" + `{"name":"z","score":0,"tags":null}` + "\n",
	} {
		if got := written(t, rows, format); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", format, got, want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const steering = "a\x1b[2J\u009b31m\u202e\rb\x7f"
	rows := table.Table{Title: steering, Columns: table.Columns(steering), Rows: [][]any{{steering}}, Notes: []string{steering}}
	for _, format := range []table.Format{table.Text, table.Markdown, table.CSV, table.JSON} {
		if got := written(t, rows, format); strings.ContainsAny(got, "\x1b\u009b\u202e\r\x7f") {
			t.Errorf("%s lets a control character through: %q", format, got)
		}
	}
	var decoded map[string]string
	if err := json.Unmarshal([]byte(written(t, rows, table.JSON)), &decoded); err != nil || decoded[steering] != steering {
		t.Errorf("JSON changed the text: %q, %v", decoded, err)
	}

	for _, c := range []struct {
		format     table.Format
		text, want string
	}{
		{table.CSV, "=1+1", "\n'=1+1\n"},
		{table.CSV, " \t@SUM(A1)", "\n' \t@SUM(A1)\n"},
		{table.CSV, "-2+3", "\n'-2+3\n"},
		{table.CSV, "+1", "\n'+1\n"},
		{table.CSV, "a=b", "\na=b\n"},
		{table.Text, "one\ntwo", `one\ntwo`},
		{table.Markdown, "a|<b>![x](y)", `a\|&lt;b&gt;!\[x\](y)`},
	} {
		if got := written(t, table.Table{Columns: table.Columns("text"), Rows: [][]any{{c.text}}}, c.format); !strings.Contains(got, c.want) {
			t.Errorf("%q as %s is %q", c.text, c.format, got)
		}
	}
}
