package table

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/result"
	"github.com/skeleton/skeleton/metric"
)

// Write writes f as CSV: a header, then each row with every digit of its
// numbers, its texts, and its label if it has one.
func Write(ctx context.Context, w io.Writer, f *frame.Frame, workers int) error {
	if f.Len() == 0 || f.Labels != nil && len(f.Labels) != f.Len() {
		return fmt.Errorf("%w: a frame needs at least one row, and no labels or one for each", metric.ErrShape)
	}
	dim := len(f.Columns)
	header := result.AxisNames(f.Columns, dim)
	var texts [][]string
	for _, text := range f.Texts {
		if len(text.Cells) != f.Len() {
			return fmt.Errorf("%w: the column %q has %d cells for %d rows", metric.ErrShape, text.Name, len(text.Cells), f.Len())
		}
		header, texts = append(header, text.Name), append(texts, text.Cells)
	}
	if f.Labels != nil {
		header, texts = append(header, "label"), append(texts, f.Labels)
	}
	return write(raw.NewOutput(ctx, w, workers), header, f.Len(), func(dst []byte, row int) []byte {
		return appendTexts(raw.AppendNumbers(dst, ',', f.Values[row*dim:(row+1)*dim]...), row, texts...)
	})
}

// WritePhi writes a CSV row for each input row: its arc and t, then its
// pseudotime, name and label if the notes have them.
func WritePhi(ctx context.Context, w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	if err := result.Check(g, notes); err != nil {
		return err
	}
	header := []string{"arc", "t"}
	if len(notes.Pseudotime) > 0 {
		header = append(header, "pseudotime")
	}
	if len(notes.Names) > 0 {
		header = append(header, "name")
	}
	if len(notes.Labels) > 0 {
		header = append(header, "label")
	}
	return write(raw.NewOutput(ctx, w, notes.Workers), header, len(g.Phi), func(dst []byte, row int) []byte {
		dst = append(strconv.AppendInt(dst, int64(g.Phi[row].Arc), 10), ',')
		if dst = raw.AppendNumber(dst, g.Phi[row].T); len(notes.Pseudotime) > 0 {
			dst = raw.AppendNumber(append(dst, ','), notes.Pseudotime[row])
		}
		return appendTexts(dst, row, notes.Names, notes.Labels)
	})
}

// WriteArcs writes a CSV row of measurements for each arc.
func WriteArcs(ctx context.Context, w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	if err := result.Check(g, notes); err != nil {
		return err
	}
	header, attributes := []string{"arc", "from", "to"}, result.Attributes(g, notes, appendText)
	for _, a := range attributes {
		header = append(header, a.Name)
	}
	return write(raw.NewOutput(ctx, w, notes.Workers), header, len(g.Arcs), func(dst []byte, arc int) []byte {
		dst = fmt.Appendf(dst, "%d,%d,%d", arc, g.Arcs[arc].From, g.Arcs[arc].To)
		for _, a := range attributes {
			dst = a.Append(append(dst, ','), arc)
		}
		return dst
	})
}

// WriteNodes writes a CSV row for each node, with its degree and position, and
// its name if the notes have names.
func WriteNodes(ctx context.Context, w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	if err := result.Check(g, notes); err != nil {
		return err
	}
	degrees := g.Degrees()
	header := slices.Concat([]string{"node", "degree"}, result.Axes(g, notes))
	names := result.NodeNames(g, notes)
	if names != nil {
		header = append(header, "name")
	}
	return write(raw.NewOutput(ctx, w, notes.Workers), header, len(g.Nodes), func(dst []byte, node int) []byte {
		dst = raw.AppendNumbers(fmt.Appendf(dst, "%d,%d,", node, degrees[node]), ',', g.Nodes[node].Position...)
		return appendTexts(dst, node, names)
	})
}

func write(out *raw.Output, header []string, rows int, appendRow func(dst []byte, row int) []byte) error {
	out.List(len(header), 1, func(dst []byte, i int) []byte { return appendText(dst, header[i]) })
	out.Printf("\n")
	out.Rows(rows, len(header), func(dst []byte, row int) []byte { return append(appendRow(dst, row), '\n') })
	return out.Err()
}

// appendTexts appends a cell from each column that is not empty.
func appendTexts(dst []byte, row int, columns ...[]string) []byte {
	for _, column := range columns {
		if len(column) > 0 {
			dst = appendText(append(dst, ','), column[row])
		}
	}
	return dst
}

// appendText appends a cell that stays text. What a spreadsheet would run as a
// formula gets an apostrophe before it.
func appendText(dst []byte, s string) []byte {
	if trimmed := strings.TrimSpace(s); trimmed != "" && strings.IndexByte("=+-@", trimmed[0]) >= 0 {
		if _, isNumber := raw.Number([]byte(s)); !isNumber {
			s = "'" + s
		}
	}
	if strings.ContainsAny(s, "\",;\t\r\n#%") || s != strings.TrimSpace(s) {
		s = `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return append(dst, s...)
}
