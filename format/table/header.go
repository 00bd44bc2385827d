package table

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/metric"
)

// findHeader drops the titles and the header from the sample.
func (t *table) findHeader() error {
	// The data start no later than the first row with all its numbers or, if
	// there is none, with some and no words in their place.
	clean := -1
	for _, gaps := range []int{t.width, 0} {
		if i := slices.IndexFunc(t.rows, func(r row) bool {
			count := t.census(r)
			return count[number] > 0 && count[text] == 0 && count[missing] <= gaps && !t.isTitle(r)
		}); i >= 0 {
			clean = i
		}
	}
	header, named := -1, false
	for i, r := range t.rows[:max(clean, 0)] {
		if count := t.census(r); count[number] == 0 && count[text] > 0 && t.fits(r) {
			// The last such row is the header, unless an earlier one has known
			// names, or it is a row of data whose numbers are spoilt.
			if known := hasKnownNames(t.namesIn(r)); known || header < 0 || !named && !hasDecimals(r) {
				header, named = i, known
			}
		}
	}
	start, headerLine := header+1, 0
	for header < 0 && start < clean && t.isTitle(t.rows[start]) {
		if start++; t.isMisfit(t.rows[start-1]) && t.options.Header == nil {
			r := t.rows[start-1]
			return fmt.Errorf("%w: the header on line %d has %d names for %d columns; correct it, put quotes around any decimal commas, or pass --no-header to ignore it", metric.ErrShape, r.at, r.width(), t.width)
		}
	}
	if header >= 0 && start < clean && t.isUnits(t.rows[start]) {
		start++
	}
	if start > 0 {
		headerLine = t.rows[start-1].at
	}
	switch given := t.options.Header; {
	case header >= 0 && (given == nil || *given):
		t.names, t.headed = t.namesIn(t.rows[header]), true
		t.rows = t.rows[start:]
	case header >= 0:
		t.rows = t.rows[header:]
	default:
		t.rows = t.rows[start:]
		if given != nil && *given {
			t.promote()
		} else if given == nil {
			t.findCommentedHeader()
		}
	}
	if len(t.rows) == 0 {
		return raw.ErrNoRows
	}
	// The sample left out any first rows whose labels look like comments.
	for s := t.whole; s.scan() && s.at < t.rows[0].at; {
		if s.at > headerLine && s.comment() && !t.skips(s.row) {
			t.rows = slices.Insert(t.rows, 0, s.row)
			break
		}
	}
	return nil
}

// isTitle reports whether a row starts with words and leaves columns of
// numbers empty, or has words in all of them, or is the count that opens a scan.
func (t *table) isTitle(r row) bool {
	if _, isCount := raw.Count(r.cells[0]); isCount && r.at == 1 && len(r.cells) == 1 && t.delimiter == ' ' && t.width >= 3 {
		return true
	}
	first := slices.IndexFunc(r.cells, func(cell []byte) bool { return len(cell) > 0 })
	count := t.census(r)
	return kindOf(r.cells[first]) == text && (count[number] == 0 || len(r.cells) != t.width || count[text] > 0 && count[missing] > 0)
}

// isMisfit reports whether a title is rather a header of the wrong width: it has
// known names, or a word for each pair of columns, as when commas are both the
// delimiter and the decimal mark.
func (t *table) isMisfit(r row) bool {
	names := make([]string, r.width())
	for column := range names {
		names[column] = string(r.cells[column])
	}
	paired := t.delimiter == ',' && len(names) > 1 && 2*len(names) == t.width && !strings.Contains(strings.Join(names, ""), " ")
	return paired || hasKnownNames(names)
}

// isUnits reports whether a row under the header gives its units, with a dash
// for none, and is not a row of data whose numbers are missing.
func (t *table) isUnits(r row) bool {
	return !slices.ContainsFunc(r.cells, func(cell []byte) bool { return bytes.ContainsAny(cell, "0123456789") }) &&
		(t.census(r)[text] > 0 || !slices.ContainsFunc(r.cells, func(cell []byte) bool { return len(bytes.Trim(cell, "-")) > 0 }))
}

func hasKnownNames(names []string) bool {
	axes, err := columns.Axes(names)
	return axes != nil || err != nil || columns.Ends(names) != nil
}

func hasDecimals(r row) bool {
	for _, cell := range r.cells {
		for i := 2; i < len(cell); i++ {
			if cell[i-2]-'0' <= 9 && (cell[i-1] == '.' || cell[i-1] == ',') && cell[i]-'0' <= 9 {
				return true
			}
		}
	}
	return false
}

// fits reports whether a row has a name for each column of numbers. R leaves
// out the name of the first column.
func (t *table) fits(r row) bool {
	if r.width() > t.width {
		return false
	}
	names, count := t.namesIn(r), 0
	for column, k := range t.kinds {
		if k == number && names[column] == "" {
			count++
		}
	}
	return count == 0 || r.width() > 1 && (len(r.cells) == t.width && r.width() > t.width/2 || count == 1 && names[0] == "")
}

func (t *table) namesIn(r row) []string {
	names := make([]string, t.width)
	shift := 0
	if len(r.cells) == t.width-1 && t.kinds[t.width-1] != missing && t.hasRowNames() {
		shift = 1
	}
	for column := range min(len(r.cells), t.width-shift) {
		names[column+shift] = strings.TrimSpace(raw.String(r.cells[column]))
	}
	return names
}

// hasRowNames reports whether the first column could name the rows: it holds
// words, or whole numbers that differ.
func (t *table) hasRowNames() bool {
	seen := map[string]bool{}
	for _, r := range t.rows {
		if name := r.cells[0]; t.kinds[0] == number && len(r.cells) == t.width && kindOf(name) == number {
			if _, whole := raw.Count(name); !whole || seen[string(name)] {
				return false
			}
			seen[string(name)] = true
		}
	}
	return true
}

// promote makes the first row of data the header.
func (t *table) promote() {
	t.names, t.headed, t.rows = t.namesIn(t.rows[0]), true, t.rows[1:]
}

// findCommentedHeader takes the names from a comment just above the data, as
// numpy.savetxt and CloudCompare write them.
func (t *table) findCommentedHeader() {
	var last row
	for s := t.whole; s.scan() && s.at < t.rows[0].at; {
		last = s.row
	}
	if !last.comment() {
		return
	}
	line, _ := cutLine(last.from[commentMark(last.from):])
	for _, delimiter := range []byte{t.delimiter, ',', ' '} {
		s := scanner{text: line, delimiter: delimiter}
		if !s.scan() || len(s.cells) != t.width || t.census(s.row)[number] > 0 {
			continue
		}
		// Any comment may have as many words as there are columns.
		if names := t.namesIn(s.row); hasKnownNames(names) || delimiter != ' ' {
			t.names, t.headed = names, true
			return
		}
	}
}

// findNumberedHeader recognises the header 0,1,2 that pandas gives to columns
// without names, and the same after an empty cell above the index.
func (t *table) findNumberedHeader() error {
	if t.headed || t.options.Header != nil || len(t.rows) < 2 {
		return nil
	}
	first := t.rows[0].cells
	if len(first) > 1 && len(first[0]) == 0 && len(t.rows[1].cell(0)) > 0 && (countsFrom(first[1:], 0) || countsFrom(first[1:], 1) && len(first) > 2) {
		t.promote()
		return nil
	}
	// White space leaves no empty cell.
	if t.delimiter == ' ' && len(first) == t.width-1 && countsFrom(first, 0) && string(t.rows[1].cells[0]) == "0" && t.hasRowNames() {
		t.promote()
		return nil
	}
	for len(first) > 0 && len(first) <= t.width && t.kinds[len(first)-1] == text {
		first = first[:len(first)-1] // the name of a label column
	}
	if len(first) == 0 || !countsFrom(first, 0) {
		return nil
	}
	// pandas writes every float with a decimal mark and no needless digit.
	for _, r := range t.rows[1:] {
		for _, cell := range r.cells[:min(len(first), len(r.cells))] {
			x, _ := raw.Number(cell)
			if !bytes.ContainsAny(cell, ".,e") || len(cell) > 16 && !bytes.ContainsAny(cell, ",e") && len(cell) > len(raw.AppendNumber(nil, x)) {
				return nil
			}
		}
	}
	if len(first) < 3 {
		return fmt.Errorf("%w: line %d may be a point or the numbers of the columns; pass --header or --no-header", frame.ErrAmbiguous, t.rows[0].at)
	}
	t.promote()
	return nil
}

func countsFrom(cells [][]byte, start int) bool {
	for i, cell := range cells {
		if string(cell) != strconv.Itoa(start+i) {
			return false
		}
	}
	return true
}
