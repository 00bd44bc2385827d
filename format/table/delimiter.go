package table

import (
	"bytes"
	"slices"
	"strings"
)

// The layout of a table is judged from its first rows: sampleRows of them, or
// as few as minSampleRows once they hold sampleCells cells.
const (
	sampleRows    = 200
	minSampleRows = 12
	sampleCells   = 4000
)

// A sample is the first rows of a table, under one delimiter.
type sample struct {
	delimiter byte
	rows      []row
	width     int // the commonest number of cells in a row

	numbers int  // cells that are numbers, in rows of that width
	clumps  int  // cells that are several numbers, as a wrong delimiter leaves them
	ragged  bool // a row with numbers has another width
}

func takeSample(s scanner) sample {
	p := sample{delimiter: s.delimiter}
	for cells := 0; len(p.rows) < sampleRows && (cells < sampleCells || len(p.rows) < minSampleRows) && s.scan(); {
		if !s.comment() {
			p.rows = append(p.rows, row{slices.Clone(s.cells), s.from, s.at})
			cells += len(s.cells)
		}
	}
	type tally struct{ rows, numeric, numbers, clumps int }
	byWidth := map[int]tally{}
	numeric := 0
	for _, r := range p.rows {
		t := byWidth[len(r.cells)]
		before := t.numbers + t.clumps
		for _, cell := range r.cells {
			// Only a semicolon makes "1 234" more likely one number than two.
			switch k := kindOf(cell); {
			case k == number && (s.delimiter == ';' || bytes.IndexByte(cell, ' ') < 0):
				t.numbers++
			case k != missing && isClump(cell):
				t.clumps++
			}
		}
		t.rows++
		if t.numbers+t.clumps > before {
			t.numeric++
			numeric++
		}
		byWidth[len(r.cells)] = t
		if best := byWidth[p.width]; t.numeric > best.numeric || t.numeric == best.numeric && t.rows > best.rows {
			p.width = len(r.cells)
		}
	}
	best := byWidth[p.width]
	p.numbers, p.clumps, p.ragged = best.numbers, best.clumps, best.numeric < numeric
	return p
}

func isClump(cell []byte) bool {
	pieces := bytes.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(",;| \t", r) })
	return len(pieces) > 1 && !slices.ContainsFunc(pieces, func(piece []byte) bool { return kindOf(piece) != number })
}

// bestSample samples a table under the delimiter that yields the most numbers.
// White space also parts the words of a label, so it is tried only when no
// other delimiter fits cleanly.
func bestSample(s scanner) sample {
	if s.delimiter != 0 {
		return takeSample(s)
	}
	var best sample
	for _, s.delimiter = range []byte("\t;|,") {
		if bytes.IndexByte(s.text[:min(len(s.text), 1<<16)], s.delimiter) < 0 {
			continue
		}
		if p := takeSample(s); p.width > 1 && (best.width == 0 || p.numbers-p.clumps > best.numbers-best.clumps) {
			best = p
		}
	}
	if best.width > 0 && best.clumps == 0 && (!best.ragged || best.delimiter != '\t') {
		return best
	}
	s.delimiter = ' '
	if p := takeSample(s); best.width == 0 || p.width > 1 && p.numbers-p.clumps > best.numbers-best.clumps {
		return p
	}
	return best
}
