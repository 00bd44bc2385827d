package table

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
)

// parseNumber reads a cell whose decimal mark is '.' or ','.
func parseNumber(cell []byte, mark byte) (float64, bool) {
	if mark == '.' {
		if x, ok := raw.Number(cell); ok {
			return x, true
		}
	} else if x, ok := raw.ShortNumber(cell, mark); ok {
		return x, true
	}
	var buffer [40]byte
	plain, ok := appendPlain(buffer[:0], bytes.TrimSpace(cell), mark)
	if !ok {
		return 0, false
	}
	return raw.Number(plain)
}

// appendPlain respells a number as a program would write it: with a decimal
// point and an ASCII minus, and without digit grouping, which must be in threes.
func appendPlain(dst, cell []byte, mark byte) (plain []byte, ok bool) {
	digits, grouped, whole := 0, false, true
	for len(cell) > 0 {
		r, size := utf8.DecodeRune(cell)
		if cell = cell[size:]; '！' <= r && r <= '～' { // the wide forms of East Asian keyboards
			r -= '！' - '!'
		}
		switch {
		case '0' <= r && r <= '9':
			digits++
		case r != rune(mark) && strings.ContainsRune(".,' ’\u00a0\u202f\u2009", r):
			if !whole || digits == 0 || digits > 3 || grouped && digits != 3 || !grouped && dst[len(dst)-digits] == '0' {
				return nil, false
			}
			digits, grouped = 0, true
			continue
		case r == '−' || r == '-':
			r = '-'
		case r >= utf8.RuneSelf:
			return nil, false
		case r != '+':
			if whole && grouped && digits != 3 {
				return nil, false
			}
			whole = false
			if r == rune(mark) {
				r = '.'
			} else if r == 'D' { // Fortran's exponent, which always has a sign
				if len(cell) == 0 || cell[0] != '+' && cell[0] != '-' {
					return nil, false
				}
				r = 'e'
			}
		}
		dst = append(dst, byte(r))
	}
	return dst, !whole || !grouped || digits == 3
}

// A kind is what a cell or a column holds.
type kind uint8

const (
	missing kind = iota
	number
	text
)

// kindOf classifies a cell under either decimal mark.
func kindOf(cell []byte) kind {
	x, ok := parseNumber(cell, '.')
	if !ok {
		x, ok = parseNumber(cell, ',')
	}
	switch {
	case ok && !math.IsNaN(x) && cell[len(cell)-1] != ',':
		return number
	case ok && math.IsNaN(x), isMissing(cell):
		return missing
	}
	return text
}

func isMissing(cell []byte) bool {
	switch string(bytes.ToLower(bytes.TrimSpace(cell))) {
	case "", "na", "n/a", "<na>", "null", "none", "-", "–", "—", "?", ".":
		return true
	}
	return spreadsheetError(cell)
}

// looseKindOf also counts a number with something around it, such as "$12" or
// "40 %". Its column is then refused, and not ignored as one of labels.
func looseKindOf(cell []byte) kind {
	if k := kindOf(cell); k != text {
		return k
	}
	core := bytes.TrimFunc(cell, func(r rune) bool {
		return unicode.Is(unicode.Sc, r) || unicode.IsSpace(r) || strings.ContainsRune("%°()[]'=\"-", r)
	})
	if fields := bytes.Fields(core); len(fields) == 2 && len(fields[1]) <= 3 && bytes.ContainsAny(fields[0], ".,") {
		core = fields[0] // a measurement and its unit
	}
	if kindOf(core) == number {
		return number
	}
	return text
}

// decimalMark returns the mark of the first number that only one mark can
// read. A table of numbers such as 1,234 and no others is ambiguous, unless
// its delimiter tells.
func (t *table) decimalMark(used []int) (byte, error) {
	if t.options.Decimal != 0 {
		return t.options.Decimal, nil
	}
	body := t.body()
	commasInCells := bytes.IndexByte(body.text, ',') >= 0 && (t.delimiter != ',' || bytes.IndexByte(body.text, '"') >= 0)
	if !commasInCells && t.delimiter != ';' {
		return '.', nil
	}
	var comma, point string                 // a doubtful cell with each mark, and its line
	whole := make([]bool, len(used))        // whether a column has a number with no mark
	pointed := make([]bool, len(used))      // whether it has a doubtful point
	for body.scan() && t.ctx.Err() == nil { // The caller sees the cancellation.
		if body.comment() || len(body.cells) < len(used) {
			continue
		}
		for j, column := range used {
			cell := body.cell(column)
			if !bytes.ContainsAny(cell, ".,") {
				whole[j] = true
				continue
			}
			_, byPoint := parseNumber(cell, '.')
			_, byComma := parseNumber(cell, ',')
			switch hasComma := bytes.IndexByte(cell, ',') >= 0; {
			case byPoint && !byComma:
				return '.', nil
			case byComma && !byPoint:
				return ',', nil
			case byPoint && hasComma && comma == "":
				comma = fmt.Sprintf("line %d: %q", body.at, cell)
			case byPoint && !hasComma && !pointed[j]:
				point, pointed[j] = fmt.Sprintf("line %d: %q", body.at, cell), true
			}
		}
	}
	doubt := comma
	if t.delimiter == ';' {
		if comma != "" && point == "" {
			return ',', nil
		}
		for j := range used {
			if whole[j] && pointed[j] { // as in 950 and 1.250
				doubt = point
			}
		}
	}
	if doubt != "" {
		return 0, fmt.Errorf("%w: %s may have decimals or thousands; pass --decimal comma or --decimal point", frame.ErrAmbiguous, doubt)
	}
	return '.', nil
}
