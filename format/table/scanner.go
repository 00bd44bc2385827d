package table

import "bytes"

// A scanner splits text into rows of cells. Unlike encoding/csv it copies
// nothing, and also splits at runs of white space.
type scanner struct {
	text      []byte // what is left
	delimiter byte
	line      int // of the start of text, from 1

	row
}

// A row is a line of a table, or several if a quoted cell spans them.
type row struct {
	cells [][]byte // without the spaces and quotes around them
	from  []byte   // the text from the start of the row to the end of the table
	at    int      // the line that it starts on
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

// scan moves to the next row that is not blank, and reuses the cells.
func (s *scanner) scan() bool {
	for len(s.text) > 0 {
		s.from, s.at = s.text, s.line
		s.split()
		if s.width() > 0 {
			return true
		}
	}
	return false
}

func (s *scanner) split() {
	s.cells = s.cells[:0]
	line, rest := cutLine(s.text)
	spaced, remark := s.delimiter == ' ', commentMark(line) > 0
	for {
		for len(line) > 0 && isSpace(line[0]) && (spaced || line[0] != s.delimiter) {
			line = line[1:]
		}
		if spaced && (len(line) == 0 || len(s.cells) > 0 && bytes.HasPrefix(line, []byte("# "))) {
			break
		}
		var cell []byte
		quoted := false
		if len(line) > 0 && line[0] == '"' && !remark {
			// The cell may run past this line, whose end is then a later one.
			var after []byte
			if cell, after, quoted = s.unquote(s.text[cap(s.text)-cap(line):]); quoted {
				s.line += bytes.Count(cell, []byte{'\n'})
				line, rest = cutLine(after)
			}
		}
		end := s.cellEnd(line)
		if !quoted {
			for cell = line[:end]; len(cell) > 0 && isSpace(cell[len(cell)-1]); {
				cell = cell[:len(cell)-1]
			}
		}
		s.cells = append(s.cells, cell)
		if end == len(line) {
			break
		}
		line = line[end+1:]
	}
	s.text = rest
	s.line++
}

func cutLine(text []byte) (line, rest []byte) {
	if end := bytes.IndexByte(text, '\n'); end >= 0 {
		return text[:end], text[end+1:]
	}
	return text, nil
}

func (s *scanner) cellEnd(line []byte) int {
	if s.delimiter == ' ' {
		for i, c := range line {
			if c <= ' ' && isSpace(c) {
				return i
			}
		}
	} else if i := bytes.IndexByte(line, s.delimiter); i >= 0 {
		return i
	}
	return len(line)
}

// unquote reads the quoted cell that text starts with. It reports false if the
// quote does not close at the end of a cell, and so is part of the text.
func (s *scanner) unquote(text []byte) (cell, after []byte, ok bool) {
	end, doubled := 1, false
	for {
		i := bytes.IndexByte(text[end:], '"')
		if i < 0 {
			return nil, nil, false
		}
		if end += i + 1; end == len(text) || text[end] != '"' {
			break
		}
		end, doubled = end+1, true
	}
	cell, after = text[1:end-1], text[end:]
	next := after
	for len(next) > 0 && isSpace(next[0]) && next[0] != s.delimiter {
		next = next[1:]
	}
	if len(next) > 0 && next[0] != s.delimiter && next[0] != '\n' && (s.delimiter != ' ' || len(next) == len(after)) {
		return nil, nil, false
	}
	if doubled {
		cell = bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`))
	}
	return cell, after, true
}

// width returns the number of cells, less the empty ones at the end.
func (r row) width() int {
	n := len(r.cells)
	for n > 0 && len(r.cells[n-1]) == 0 {
		n--
	}
	return n
}

// cell returns the cell in a column, which is empty past the end of the row.
func (r row) cell(column int) []byte {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return nil
}

// comment reports whether the row starts with a comment mark.
func (r row) comment() bool { return commentMark(r.from) > 0 }

// commentMark returns how many bytes at the start of text mark a comment.
func commentMark(text []byte) int {
	i := 0
	for i < len(text) && text[i] == ' ' {
		i++
	}
	switch rest := text[i:]; {
	case len(rest) == 0 || rest[0] > '/' && rest[0] != '`':
		return 0
	case rest[0] == '%', rest[0] == '#' && !spreadsheetError(rest):
		return i + 1
	case bytes.HasPrefix(rest, []byte("//")), bytes.HasPrefix(rest, []byte("```")):
		return i + 2
	}
	return 0
}

// spreadsheetError reports whether text starts with the value of a failed formula.
func spreadsheetError(text []byte) bool {
	for _, value := range [...]string{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"} {
		if len(text) >= len(value) && string(text[:len(value)]) == value {
			return true
		}
	}
	return false
}
