// Package report writes a study as one HTML page that needs no other file, no network and no script.
package report

import (
	"context"
	"embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/internal/report/tables"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// Report says what goes into the page.
type Report struct {
	Title string
	Study *analysis.Study
	// Log is the one that the study came from.
	Log eventlog.Reader
	// Vary is the one axis of the sweep.
	Vary analysis.Grid
	// Private lets the facts of private scenarios, and the questions asked in them, into the page.
	Private bool
}

//go:embed page.html style.css
var files embed.FS

var pageTemplate = template.Must(template.New("page.html").Funcs(template.FuncMap{
	"text": userinput.Printable,
	"at":   func(percent float64) string { return fmt.Sprintf("%.2f", percent) },
}).ParseFS(files, "page.html", "style.css"))

type page struct {
	Title    string
	Figures  []figure
	Warnings []string
	Sections []section
	Basis    analysis.Basis
	// Weights is a weights file.
	Weights string
}

// figure is a headline number.
type figure struct{ Value, Name string }

type section struct {
	ID, Title, Lead string
	// Legend explains the colours of the charts.
	Legend []key
	Bars   []barChart
	Plots  []plot
	Tables []sheet
}

// sheet is a table. A folded one has a chart that says the same, and opens on a click.
type sheet struct {
	Title  string
	Right  []bool
	Titles []string
	Rows   [][]sheetCell
	Notes  []string
	Folded bool
}

type sheetCell struct {
	Text string
	// Class tints it.
	Class string
}

func sheetOf(t table.Table) sheet {
	shown := t.Shown()
	s := sheet{Title: t.Title, Right: shown.Right, Titles: shown.Titles, Notes: t.Notes}
	for _, row := range shown.Rows {
		cells := make([]sheetCell, len(row))
		for i, text := range row {
			cells[i].Text = text
		}
		s.Rows = append(s.Rows, cells)
	}
	return s
}

func folded(t table.Table) sheet {
	s := sheetOf(t)
	s.Folded = true
	return s
}

// Write computes every analysis and prints the page.
func (r Report) Write(ctx context.Context, out io.Writer) error {
	board, err := r.Study.Scoreboard(analysis.Layout{})
	if err != nil {
		return err
	}
	basis := r.Study.Basis
	var weights strings.Builder
	if err := table.WriteJSONLine(&weights, basis.Weights); err != nil {
		return err
	}
	p := page{Title: r.Title, Basis: basis, Weights: weights.String(), Warnings: slices.Concat(tables.Footnotes(basis), basis.Warnings, r.Study.AccountWarnings())}
	b := builder{Report: r, board: board, colours: coloursOf(board)}
	if p.Sections, err = b.sections(ctx); err != nil {
		return err
	}
	p.Figures = b.figures()
	return pageTemplate.Execute(out, p)
}
