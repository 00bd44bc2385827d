package format

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/skeleton/skeleton/internal/safefile"
	"github.com/skeleton/skeleton/metric"
)

// Extension returns the extension of path in lower case, without its dot and
// without ".gz": for "Tree.PLY.gz" it is "ply".
func Extension(path string) string {
	return strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")), ".")
}

// readFile calls read with the file at path, and names the file in any error.
func readFile[T any](path string, read func(io.Reader) (T, error)) (result T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return result, fmt.Errorf("%s: %w: it is a directory; name a file in it", path, ErrUnsupported)
	}
	if result, err = read(file); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return result, err
}

// WriteFile replaces the file at path with what write gives, compressed if the
// name ends in ".gz". The new file takes the place of the old only once it is
// complete, so an error or a cancellation leaves the old one whole. A device or
// a pipe is written to directly.
func WriteFile(ctx context.Context, path string, write func(io.Writer) error) error {
	if write == nil {
		return fmt.Errorf("%w: the function that writes is nil", metric.ErrOption)
	}
	return safefile.Write(ctx, path, write)
}
