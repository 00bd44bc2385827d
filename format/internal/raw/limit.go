package raw

import (
	"bytes"
	"fmt"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/metric"
)

func limit(o frame.Options) int64 {
	if o.MemoryLimit <= 0 {
		return metric.DefaultMemoryLimit
	}
	return o.MemoryLimit
}

// CheckSize returns an error if what takes more bytes than the limit. The size
// is a float so that a product of a header's claims cannot overflow.
func CheckSize(what string, size float64, o frame.Options) error {
	if size > float64(limit(o)) {
		return fmt.Errorf("%w: %s takes more than the limit of %d bytes; raise --memory-limit, or split the file", metric.ErrTooLarge, what, limit(o))
	}
	return nil
}

// Floats allocates a matrix, unless it is empty or over the limit.
func Floats(rows, dim int, o frame.Options) ([]float64, error) {
	if rows <= 0 || dim <= 0 {
		return nil, ErrNoRows
	}
	if err := CheckSize(fmt.Sprintf("a table of %d by %d", rows, dim), 8*float64(rows)*float64(dim), o); err != nil {
		return nil, err
	}
	return allocate[float64](rows * dim), nil
}

// CheckMarks returns an error if text would decode to more than the limit, at
// the given number of bytes for each of the marks in it.
func CheckMarks(what string, text []byte, marks string, each int, o frame.Options) error {
	if float64(len(text))*float64(each) <= float64(limit(o)) {
		return nil
	}
	count := 0
	for _, mark := range []byte(marks) {
		count += bytes.Count(text, []byte{mark})
	}
	return CheckSize(what, float64(count)*float64(each), o)
}

// CheckJSON returns an error if the objects, or the other values, of text would
// decode to more than the limit.
func CheckJSON(text []byte, o frame.Options) error {
	if err := CheckMarks("the decoded JSON", text, "{", 160, o); err != nil {
		return err
	}
	return CheckMarks("the decoded JSON", text, "[,", 16, o)
}

// CheckWidth returns an error if the cells of a line would take more than the limit.
func CheckWidth(text []byte, o frame.Options) error {
	const perCell = 100 // its place, name, kind and value
	if float64(len(text))*perCell <= float64(limit(o)) {
		return nil
	}
	for line := range bytes.Lines(text) {
		if err := CheckMarks("a row of so many cells", line, ",;|\t "+string(rune(o.Delimiter)), perCell, o); err != nil {
			return err
		}
	}
	return nil
}
