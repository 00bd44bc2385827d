package main

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/metric"
)

// stdio stands for standard input or output in place of a file name.
const stdio = "-"

// inputFlags say how every command reads its input.
type inputFlags struct {
	As          *string        `group:"Input" enum:"points,distances,edges" placeholder:"WHAT" help:"What the file holds: points (default), distances or edges."`
	Columns     []string       `group:"Input" placeholder:"NAME" help:"The coordinates, by name, by number from 0, or as a range such as 2-5."`
	Label       string         `group:"Input" placeholder:"COLUMN" help:"A column of labels, for colours and output tables."`
	Labels      string         `group:"Input" placeholder:"FILE" help:"A table with a label for each row; --label picks its column."`
	Metric      *metric.Metric `group:"Input" placeholder:"NAME" help:"euclidean, manhattan, angular or great-circle (the default for lon, lat)."`
	SkipMissing bool           `group:"Input" help:"Skip rows that lack a coordinate."`
	From        string         `group:"Input" placeholder:"FORMAT" help:"The format, if the extension does not say: csv, ply, obj, ..."`
	Delimiter   string         `group:"Input" placeholder:"CHAR" help:"A table's delimiter: one character, tab or space."`
	Decimal     *string        `group:"Input" enum:"point,comma" placeholder:"MARK" help:"A table's decimal mark: point or comma."`
	Header      *bool          `group:"Input" negatable:"" help:"Whether a table has a row of column names."`
	Array       string         `group:"Input" placeholder:"NAME" help:"The array to take from an NPZ archive."`
	Pixels      string         `group:"Input" enum:"ink,dark,light,edges" default:"ink" placeholder:"WHICH" help:"A picture's points: ink (default), dark, light, or the edges of a photograph."`
	Threshold   float64        `group:"Input" placeholder:"T" help:"From 0 to 1: the grey level of ink, or the share of pixels that are edges."`

	Workers     int  `group:"Running" placeholder:"N" help:"The most cores to use (default: all)."`
	MemoryLimit size `group:"Running" default:"8GiB" placeholder:"SIZE" help:"The most that one structure may take (default: 8GiB)."`
	Quiet       bool `group:"Running" short:"q" help:"Print no summary or progress."`
}

// limits returns the options that apply to files besides the input.
func (f *inputFlags) limits() format.Options {
	return format.Options{Workers: f.Workers, MemoryLimit: int64(f.MemoryLimit)}
}

func (f *inputFlags) options() (format.Options, error) {
	o := format.Options{
		From: f.From, Columns: f.Columns, Metric: f.Metric, SkipMissing: f.SkipMissing, Header: f.Header,
		Array: f.Array, Threshold: f.Threshold, Workers: f.Workers, MemoryLimit: int64(f.MemoryLimit),
		Pixels: map[string]frame.Pixels{"ink": format.Ink, "dark": format.Dark, "light": format.Light, "edges": format.EdgePixels}[f.Pixels],
	}
	if f.Labels == "" {
		o.Label = f.Label
	}
	if f.As != nil {
		o.As = map[string]frame.Content{"points": format.AsPoints, "distances": format.AsDistances, "edges": format.AsEdges}[*f.As]
	}
	if f.Decimal != nil {
		o.Decimal = map[string]byte{"point": '.', "comma": ','}[*f.Decimal]
	}
	switch delimiter := strings.NewReplacer("tab", "\t", `\t`, "\t", "space", " ").Replace(f.Delimiter); {
	case len(delimiter) > 1:
		return o, usagef("--delimiter must be one character, tab or space, not %q", f.Delimiter)
	case len(delimiter) == 1:
		o.Delimiter = delimiter[0]
	}
	if f.Workers < 0 {
		return o, usagef("--workers must be 0 or more")
	}
	return o, nil
}

// open reads a file, or standard input, and the labels that go with it.
func (f *inputFlags) open(ctx context.Context, path string) (*format.Input, error) {
	o, err := f.options()
	if err != nil {
		return nil, err
	}
	in, err := open(ctx, path, o)
	paceCollector(in.Len())
	if err == nil && f.Labels != "" {
		o = f.limits()
		o.Label = f.Label
		in.Labels, err = format.OpenLabels(ctx, f.Labels, in.Len(), o)
	}
	return in, err
}

func open(ctx context.Context, path string, o format.Options) (*format.Input, error) {
	if path != stdio {
		return format.Open(ctx, path, o)
	}
	in, err := format.Read(ctx, os.Stdin, o)
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	return in, nil
}

// A size is a number of bytes, written as in 500MB or 2GiB.
type size int64

func (s *size) UnmarshalText(text []byte) error {
	digits := strings.TrimRight(string(text), "KMGTiBkmgtb")
	number, err := strconv.ParseFloat(digits, 64)
	unit, known := map[string]float64{
		"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12, "ki": 1 << 10, "mi": 1 << 20, "gi": 1 << 30, "ti": 1 << 40,
	}[strings.TrimSuffix(strings.ToLower(string(text[len(digits):])), "b")]
	if err != nil || !known || !(number*unit >= 1 && number*unit < 1<<62) {
		return fmt.Errorf("%q is not a size such as 500MB or 2GiB", text)
	}
	*s = size(number * unit)
	return nil
}
