package story

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// How many lines of a text are shown before it is cut.
const (
	proseLines  = 12
	outputLines = 5
)

const (
	indent    = "          "
	textWidth = 100
)

// page writes lines in which other people's text can neither steer the terminal nor pass for ours.
type page struct {
	out  *bufio.Writer
	full bool
	// cut says that some text was left out.
	cut bool
}

func (p *page) line(format string, args ...any) {
	for i, arg := range args {
		if text, isText := arg.(string); isText {
			args[i] = table.OneLine(text)
		}
	}
	_, _ = fmt.Fprintf(p.out, format+"\n", args...) // Flush reports it
}

func (p *page) heading(title string) { p.line("\n%s", title) }

// quote indents a text under the last line, each of its lines behind a margin sign.
func (p *page) quote(sign, text string, most int) {
	text = strings.Trim(text, "\r\n")
	if text == "" {
		return
	}
	shown := 0
	for rest := text; rest != ""; {
		if !p.full && shown == most {
			p.cut = true
			p.line("%s%s… %d more bytes", indent, sign, len(rest))
			return
		}
		var line string
		line, rest = p.firstLine(rest)
		_, _ = p.out.WriteString(strings.TrimRight(indent+sign+userinput.Printable(line), " ") + "\n")
		shown++
	}
}

// firstLine breaks at a line end or, unless texts are kept whole, at the last space that fits.
func (p *page) firstLine(text string) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	if p.full {
		return strings.TrimSuffix(line, "\r"), rest
	}
	const mostBytes = 4 * textWidth
	fits := runewidth.Truncate(line[:min(len(line), mostBytes)], textWidth, "")
	if len(fits) == len(line) {
		return strings.TrimSuffix(line, "\r"), rest
	}
	if space := strings.LastIndexByte(fits, ' '); space > len(fits)/2 {
		return fits[:space], text[space+1:]
	}
	return fits, text[len(fits):]
}
