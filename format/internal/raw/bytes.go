// Package raw gets bytes, lines and numbers out of files, within a memory limit.
package raw

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// BlockSize is how many bytes one goroutine takes at a time. A block stays in
// the cache between being read and being decoded.
const BlockSize = 1 << 18

// Malformed returns an error that wraps frame.ErrMalformed.
func Malformed(format string, args ...any) error {
	return fmt.Errorf("%w: %s", frame.ErrMalformed, fmt.Sprintf(format, args...))
}

// ErrNoRows is the error for a file that holds no data.
var ErrNoRows = fmt.Errorf("%w: the file holds no rows of numbers", metric.ErrEmpty)

// memory is a file that has been read whole.
type memory struct {
	*bytes.Reader
	data []byte
}

// InMemory returns data as a section that [Bytes] need not copy.
func InMemory(data []byte) *io.SectionReader {
	return io.NewSectionReader(memory{bytes.NewReader(data), data}, 0, int64(len(data)))
}

// Section gives random access to the rest of r, so that what a header claims
// can be checked against its size. A stream is read into memory.
func Section(ctx context.Context, r io.Reader, o frame.Options) (*io.SectionReader, error) {
	if r == nil {
		return nil, fmt.Errorf("%w: the reader is nil", metric.ErrOption)
	}
	if s, ok := r.(*io.SectionReader); ok {
		if at, _ := s.Seek(0, io.SeekCurrent); at == 0 {
			return s, nil
		}
	}
	if file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		start, err := file.Seek(0, io.SeekCurrent)
		if end, _ := file.Seek(0, io.SeekEnd); err == nil && end > start {
			return io.NewSectionReader(file, start, end-start), nil
		}
	}
	data, err := io.ReadAll(io.LimitReader(Cancelable(ctx, r), min(limit(o), 1<<62)+1))
	if err != nil {
		return nil, err
	}
	return InMemory(data), CheckSize("the input", float64(len(data)), o)
}

// Bytes returns the rest of r. The caller must not change it.
func Bytes(ctx context.Context, r io.Reader, o frame.Options) ([]byte, error) {
	s, err := Section(ctx, r, o)
	if err != nil {
		return nil, err
	}
	outer, start, size := s.Outer()
	if m, ok := outer.(memory); ok {
		return m.data[start : start+size], nil
	}
	if err := CheckSize("the file", float64(size), o); err != nil {
		return nil, err
	}
	data := allocate[byte](int(size))
	return data, Fill(ctx, data, s, 0, o)
}

// Fill reads all of dst from an offset of r, in parallel.
func Fill(ctx context.Context, dst []byte, r io.ReaderAt, offset int64, o frame.Options) error {
	return Blocks(ctx, o, len(dst), 8*BlockSize, func(_, lo, hi int) error {
		return ReadAt(r, dst[lo:hi], offset+int64(lo))
	})
}

// ReadAt reads all of dst from an offset of r.
func ReadAt(r io.ReaderAt, dst []byte, offset int64) error {
	n, err := r.ReadAt(dst, offset)
	switch {
	case n == len(dst):
		return nil
	case err == io.EOF:
		return Malformed("it ends early; copy or export it again")
	}
	return err
}

// Blocks is parallel.For with a body that can fail. It returns the error of
// the first block that does.
func Blocks(ctx context.Context, o frame.Options, n, grain int, body func(worker, lo, hi int) error) error {
	errs := make([]error, (n+grain-1)/grain)
	if err := parallel.For(ctx, o.Workers, n, grain, func(worker, lo, hi int) { errs[lo/grain] = body(worker, lo, hi) }); err != nil {
		return err
	}
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// Text returns the rest of r without a byte order mark, and with lines that
// end in "\n" or "\r\n". UTF-16 becomes UTF-8.
func Text(ctx context.Context, r io.Reader, o frame.Options) ([]byte, error) {
	data, err := Bytes(ctx, r, o)
	if err != nil {
		return nil, err
	}
	if len(data) > 0 && data[0] >= 0xEF { // Any other file would only be copied.
		if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
			return nil, Malformed("%v", err)
		}
	}
	// Some exports leave a stray NUL after a label.
	if head := data[:min(len(data), 1024)]; 16*bytes.Count(head, []byte{0}) > len(head) {
		return nil, Malformed("it is not text; save it as UTF-8, or name its format with --from")
	}
	if bytes.IndexByte(bytes.TrimSpace(data), '\n') < 0 {
		data = bytes.ReplaceAll(data, []byte{'\r'}, []byte{'\n'})
	}
	return data, nil
}

// Expand returns the contents of a compressed stream of the given packed size.
// A stream that expands far more than real data does is measured before it is
// stored, so one that passes the limit is refused without taking the memory.
func Expand(ctx context.Context, open func() (io.Reader, error), packed int64, o frame.Options) ([]byte, error) {
	r, err := open()
	if err != nil {
		return nil, Malformed("%v", err)
	}
	r = Cancelable(ctx, r)
	trusted, rest := min(limit(o), 16<<20+16*packed), int64(0)
	data, err := io.ReadAll(io.LimitReader(r, trusted))
	if err == nil {
		rest, err = io.Copy(io.Discard, io.LimitReader(r, limit(o)-trusted+1))
	}
	if err == nil && rest > 0 {
		if rest > limit(o)-trusted {
			return nil, CheckSize("the expanded file", math.Inf(1), o)
		}
		if r, err = open(); err == nil {
			data = allocate[byte](int(trusted + rest))
			_, err = io.ReadFull(Cancelable(ctx, r), data)
		}
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), Malformed("it cannot be decompressed: %v", err))
	}
	return data, nil
}

// Cancelable returns a reader that fails once ctx is done.
func Cancelable(ctx context.Context, r io.Reader) io.Reader { return cancelable{ctx, r} }

type cancelable struct {
	ctx context.Context
	r   io.Reader
}

func (c cancelable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.r.Read(p)
}
