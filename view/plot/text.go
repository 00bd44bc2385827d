package plot

import (
	"strings"
	"unicode"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton/view/internal/colors"
)

const titleSize, textSize, smallSize vg.Length = 11, 9, 8

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// lettering returns the style of text that starts at a point and whose
// lower-case letters are level with it.
func lettering(size vg.Length) text.Style {
	return text.Style{Color: colors.Ink, Font: sans(size), YAlign: -0.37, Handler: gonum.DefaultTextHandler}
}

// fitted returns a user's text as one printable line, cut short to fit a width.
func fitted(s string, style text.Style, width vg.Length) string {
	var line []rune
	for _, r := range s {
		if !unicode.IsGraphic(r) {
			r = ' '
		}
		if line = append(line, r); len(line) > int(width) {
			break
		}
	}
	if style.Width(string(line)) <= width {
		return string(line)
	}
	for len(line) > 0 && style.Width(string(line)+"...") > width {
		line = line[:len(line)-1]
	}
	return string(line) + "..."
}

const maxTitleLines = 6

// titleLines breaks a title at its newlines, and between words where it is wider than cell.
func titleLines(title string, cell draw.Canvas) (lines []string) {
	style, width := lettering(titleSize), cell.Size().X-2*margin
	for paragraph := range strings.Lines(title) {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && style.Width(line+word) > width {
				lines, line = append(lines, line), ""
			}
			line += word + " "
		}
		lines = append(lines, line)
	}
	lines = lines[:min(len(lines), maxTitleLines)]
	for i, line := range lines {
		lines[i] = fitted(strings.TrimSpace(line), style, width)
	}
	return lines
}

const titleLeading = 1.3 * titleSize

func titleHeight(title string, cell draw.Canvas) vg.Length {
	return vg.Length(len(titleLines(title, cell))) * titleLeading
}

// drawTitle centres a title over the data, as far as the cell allows.
func drawTitle(title string, cell, data draw.Canvas) {
	style := lettering(titleSize)
	for i, line := range titleLines(title, cell) {
		width := style.Width(line)
		left := min(max(data.Center().X-width/2, cell.Min.X+margin), cell.Max.X-margin-width)
		cell.FillText(style, vg.Point{X: left, Y: cell.Max.Y - margin - (vg.Length(i)+0.35)*titleLeading}, line)
	}
}
