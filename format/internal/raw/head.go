package raw

import (
	"context"
	"io"
)

// Head returns the lines at the start of a file whose header is text and whose
// body may not be, and a function that gives the offset of the next line.
func Head(ctx context.Context, file *io.SectionReader, comment byte) (lines *Lines, offset func() int64, err error) {
	head := make([]byte, min(file.Size(), BlockSize))
	if err := ReadAt(file, head, 0); err != nil {
		return nil, nil, err
	}
	lines = NewLines(ctx, head, comment)
	return lines, func() int64 { return int64(len(head) - len(lines.Rest)) }, nil
}

// From returns the part of a file from an offset on.
func From(file *io.SectionReader, offset int64) *io.SectionReader {
	outer, start, size := file.Outer()
	return io.NewSectionReader(outer, start+offset, size-offset)
}
