package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/npy"
	"github.com/skeleton/skeleton/format/table"
)

type outputFlags struct {
	Output []string `short:"o" required:"" sep:"none" placeholder:"FILE" help:"Where to write, or - for standard output. The extension picks the format. May be repeated."`
	To     string   `placeholder:"FORMAT" help:"The format for standard output, as an extension."`
}

// A writer writes a result of type T in one format.
type writer[T any] func(context.Context, io.Writer, T) error

type output[T any] struct {
	path, format string
	write        writer[T]
}

// plan finds a writer for each output, and the faults that should not wait until
// the work is done. A name without an extension has the format --to, or fallback.
func plan[T any](f outputFlags, fallback string, writerFor func(name string) (writer[T], error), inputs ...string) ([]output[T], error) {
	var outputs []output[T]
	for _, path := range f.Output {
		name := path
		if format.Extension(path) == "" {
			name = "out." + cmp.Or(f.To, fallback)
		}
		write, err := writerFor(name)
		if err != nil {
			return nil, usagef("%s: %w", path, err)
		}
		if err := checkTarget(path, inputs); err != nil {
			return nil, err
		}
		if path == "/dev/stdout" { // Opening it anew would write over what a shell is appending to.
			path = stdio
		}
		outputs = append(outputs, output[T]{path, format.Extension(name), write})
	}
	return outputs, nil
}

func checkTarget(path string, inputs []string) error {
	if path == stdio {
		return nil
	}
	target, err := os.Stat(path)
	if err != nil {
		if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
			return fmt.Errorf("%s: there is no directory %s", path, filepath.Dir(path))
		}
		return nil
	}
	if target.IsDir() {
		return usagef("%s is a directory; name a file in it", path)
	}
	for _, input := range inputs {
		if source, err := os.Stat(input); err == nil && target.Mode().IsRegular() && os.SameFile(source, target) {
			return usagef("%s is also an input, which would be lost; write to another file", path)
		}
	}
	return nil
}

// save writes every output that it can, and returns the first error.
func save[T any](ctx context.Context, outputs []output[T], result T) (first error) {
	for _, o := range outputs {
		write := func(w io.Writer) error { return o.write(ctx, w, result) }
		if o.path == stdio {
			first = cmp.Or(first, write(os.Stdout))
		} else {
			first = cmp.Or(first, format.WriteFile(ctx, o.path, write))
		}
	}
	return first
}

// frameWriter returns the writer for a table of numbers.
func (f *inputFlags) frameWriter(name string) (writer[*frame.Frame], error) {
	switch format.Extension(name) {
	case "csv":
		return func(ctx context.Context, w io.Writer, rows *frame.Frame) error {
			return table.Write(ctx, w, rows, f.Workers)
		}, nil
	case "npy":
		return npy.Write, nil
	}
	return nil, fmt.Errorf("a table cannot be written as %q; use csv or npy", format.Extension(name))
}
