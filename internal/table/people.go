package table

import (
	"io"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/fdegym/fdegym/pkg/userinput"
)

var lineBreaks = strings.NewReplacer("\n", `\n`, "\t", `\t`, "\u2028", `\u2028`, "\u2029", `\u2029`)

// OneLine makes text safe for a terminal and keeps it on one line.
func OneLine(text string) string { return lineBreaks.Replace(userinput.Printable(text)) }

// widestPadding keeps one huge cell from padding every row to its width.
const widestPadding = 100

// lines returns the titles and each row, with every cell escaped and padded.
func (s Shown) lines(escape func(string) string) (lines [][]string, widths []int) {
	lines, widths = append([][]string{s.Titles}, s.Rows...), make([]int, len(s.Titles))
	for _, line := range lines {
		for c := range line {
			line[c] = escape(line[c])
			widths[c] = max(widths[c], min(runewidth.StringWidth(line[c]), widestPadding))
		}
	}
	for _, line := range lines {
		for c := range line {
			if s.Right[c] {
				line[c] = runewidth.FillLeft(line[c], widths[c])
			} else {
				line[c] = runewidth.FillRight(line[c], widths[c])
			}
		}
	}
	return lines, widths
}

func (t Table) writeText(out io.Writer) error {
	var text strings.Builder
	if t.Title != "" {
		text.WriteString(OneLine(t.Title) + "\n\n")
	}
	lines, _ := t.Shown().lines(OneLine)
	for _, line := range lines {
		text.WriteString(strings.TrimRight(strings.Join(line, "  "), " ") + "\n")
	}
	if len(t.Notes) > 0 {
		text.WriteString("\n")
	}
	for _, note := range t.Notes {
		text.WriteString(OneLine(note) + "\n")
	}
	_, err := io.WriteString(out, text.String())
	return err
}

var markup = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;",
)

func markdownText(text string) string { return markup.Replace(OneLine(text)) }

func (t Table) writeMarkdown(out io.Writer) error {
	var text strings.Builder
	if t.Title != "" {
		text.WriteString("### " + markdownText(t.Title) + "\n\n")
	}
	shown := t.Shown()
	lines, widths := shown.lines(markdownText)
	rule := make([]string, len(widths))
	for c, width := range widths {
		rule[c] = strings.Repeat("-", max(width, 2))
		if shown.Right[c] {
			rule[c] = rule[c][1:] + ":"
		}
	}
	for _, line := range append([][]string{lines[0], rule}, lines[1:]...) {
		text.WriteString("| " + strings.Join(line, " | ") + " |\n")
	}
	if len(t.Notes) > 0 {
		text.WriteString("\n")
	}
	for _, note := range t.Notes {
		text.WriteString("- " + markdownText(note) + "\n")
	}
	_, err := io.WriteString(out, text.String())
	return err
}
