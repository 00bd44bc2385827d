package format

import (
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/geojson"
	"github.com/skeleton/skeleton/format/gpx"
	"github.com/skeleton/skeleton/format/internal/magic"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/las"
	"github.com/skeleton/skeleton/format/mtx"
	"github.com/skeleton/skeleton/format/npy"
	"github.com/skeleton/skeleton/format/obj"
	"github.com/skeleton/skeleton/format/off"
	"github.com/skeleton/skeleton/format/pcd"
	"github.com/skeleton/skeleton/format/picture"
	"github.com/skeleton/skeleton/format/ply"
	"github.com/skeleton/skeleton/format/skeljson"
	"github.com/skeleton/skeleton/format/swc"
	"github.com/skeleton/skeleton/format/table"
	"github.com/skeleton/skeleton/metric"
)

// A reader reads one format.
type reader struct {
	extensions []string
	starts     []string // what a file may start with
	image      bool
	points     func(context.Context, io.Reader, Options) (*frame.Frame, error)
	// Where these are nil, distances and edges are made from points.
	distances func(context.Context, io.Reader, Options) (*frame.Frame, error)
	edges     func(context.Context, io.Reader, Options) (*frame.Edges, error)
}

// readers lists the formats. The first is the one for a file that nothing else fits.
var readers = [...]reader{
	{extensions: []string{"csv", "tsv", "txt"}, points: table.Read, distances: table.ReadDistances, edges: table.ReadEdges},
	{extensions: []string{"xyz", "xyzn", "xyzrgb", "asc", "pts"}, points: table.ReadXYZ},
	{extensions: []string{"npy"}, starts: []string{magic.NPY}, points: npy.Read},
	{extensions: []string{"npz"}, starts: []string{"PK\x03\x04"}, points: npy.ReadArchive},
	{extensions: []string{"ply"}, starts: []string{"ply\n", "ply\r"}, points: ply.Read},
	{extensions: []string{"las", "laz"}, starts: []string{magic.LAS}, points: las.Read},
	{extensions: []string{"pcd"}, starts: []string{"# .PCD", "VERSION "}, points: pcd.Read},
	{extensions: []string{"off"}, starts: []string{"OFF\n", "OFF\r", "COFF", "NOFF", "nOFF"}, points: off.Read},
	{extensions: []string{"obj"}, points: obj.Read},
	{extensions: []string{"swc"}, points: swc.Read},
	{extensions: []string{"gpx"}, starts: []string{"<?xml", "<gpx"}, points: gpx.Read},
	{extensions: []string{"geojson", "json", "geojsonl"}, starts: []string{"{"}, points: geojson.Read},
	{extensions: []string{"mtx"}, starts: []string{magic.MTX}, points: mtx.Read, edges: mtx.ReadEdges},
	{extensions: []string{"png", "jpg", "jpeg"}, starts: []string{magic.PNG, magic.JPEG}, image: true, points: picture.Read},
}

// Open reads the file at path, which may be gzipped. Its format is o.From, else
// that of its extension, else that of its first bytes, else a table.
func Open(ctx context.Context, path string, o Options) (*Input, error) {
	return readFile(path, func(r io.Reader) (*Input, error) { return read(ctx, r, Extension(path), o) })
}

// Read is like [Open] for a stream.
func Read(ctx context.Context, r io.Reader, o Options) (*Input, error) { return read(ctx, r, "", o) }

func read(ctx context.Context, r io.Reader, extension string, o Options) (*Input, error) {
	if o.As > AsEdges {
		return nil, fmt.Errorf("%w: a file is read as points, distances or edges", metric.ErrOption)
	}
	if o.Metric != nil && o.As > AsPoints {
		return nil, fmt.Errorf("%w: only points have a metric; leave out --metric or --as", metric.ErrOption)
	}
	file, err := unpack(ctx, r, o)
	if err != nil {
		return nil, err
	}
	format, err := chooseReader(file, extension, o)
	if err != nil {
		return nil, err
	}
	if o.As == AsEdges && format.edges != nil {
		e, err := format.edges(ctx, file, o)
		if err != nil {
			return nil, err
		}
		return fromEdges(e)
	}
	if o.As == AsDistances && format.distances != nil {
		format.points = format.distances
	}
	f, err := format.points(ctx, file, o)
	switch {
	case err != nil:
		return nil, err
	case o.As == AsDistances:
		return fromDistances(f)
	case o.As == AsEdges:
		e, err := edgesOf(f)
		if err != nil {
			return nil, err
		}
		return fromEdges(e)
	}
	in, err := fromPoints(f, o)
	if err != nil {
		return nil, err
	}
	in.Image = format.image
	return in, nil
}

func chooseReader(file io.ReaderAt, extension string, o Options) (reader, error) {
	var known []string
	for _, r := range readers {
		for _, e := range r.extensions {
			if strings.EqualFold(e, cmp.Or(o.From, extension)) {
				return r, nil
			}
		}
		known = append(known, r.extensions...)
	}
	if o.From != "" {
		return reader{}, fmt.Errorf("%w: the format %q is not one of %s", metric.ErrOption, o.From, strings.Join(known, ", "))
	}
	switch extension {
	case "xlsx", "xls", "ods", "parquet", "h5", "h5ad", "mat", "rds", "shp", "kml", "stl", "e57", "vtk", "tif", "tiff", "gif", "bmp", "webp", "heic", "zip":
		return reader{}, fmt.Errorf("%w: .%s files are not read; export one of %s", ErrUnsupported, extension, strings.Join(known, ", "))
	}
	for _, r := range readers {
		for _, start := range r.starts {
			if startsWith(file, start) {
				return r, nil
			}
		}
	}
	return readers[0], nil
}

func startsWith(file io.ReaderAt, start string) bool {
	head := make([]byte, len(start))
	return raw.ReadAt(file, head, 0) == nil && string(head) == start
}

// unpack gives access to the contents of r, expanded if they are gzipped.
func unpack(ctx context.Context, r io.Reader, o Options) (*io.SectionReader, error) {
	file, err := raw.Section(ctx, r, o)
	if err != nil || !startsWith(file, "\x1f\x8b") {
		return file, err
	}
	data, err := raw.Expand(ctx, func() (io.Reader, error) { return gzip.NewReader(raw.From(file, 0)) }, file.Size(), o)
	return raw.InMemory(data), err
}

// Load reads back a skeleton that was saved as JSON, and checks that it is valid.
// Of the options, it uses the workers and the memory limit.
func Load(ctx context.Context, path string, o Options) (*skeleton.Graph, error) {
	return readFile(path, func(r io.Reader) (*skeleton.Graph, error) {
		file, err := unpack(ctx, r, o)
		if err != nil {
			return nil, err
		}
		return skeljson.Read(ctx, file, o)
	})
}

// OpenLabels reads a label for each of n rows from a table of their own. The
// column is o.Label, or else the first.
func OpenLabels(ctx context.Context, path string, n int, o Options) ([]string, error) {
	return readFile(path, func(r io.Reader) ([]string, error) {
		file, err := unpack(ctx, r, o)
		if err != nil {
			return nil, err
		}
		return table.ReadLabels(ctx, file, n, o)
	})
}
