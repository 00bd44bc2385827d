package format

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/dot"
	"github.com/skeleton/skeleton/format/geojson"
	"github.com/skeleton/skeleton/format/graphml"
	"github.com/skeleton/skeleton/format/obj"
	"github.com/skeleton/skeleton/format/ply"
	"github.com/skeleton/skeleton/format/skeljson"
	"github.com/skeleton/skeleton/format/swc"
	"github.com/skeleton/skeleton/format/table"
)

// A Writer writes a skeleton in one format. It stops early if its context is done.
type Writer func(context.Context, io.Writer, *skeleton.Graph, Notes) error

// WriterFor returns the writer for a file name, or for a bare extension: json,
// graphml, dot or gv, geojson, swc, ply, obj or csv. A CSV file is the table of
// arcs or of nodes if its name ends in "arcs.csv" or "nodes.csv", and otherwise
// that of Phi.
func WriterFor(name string) (Writer, error) {
	name = "." + strings.TrimSuffix(strings.ToLower(filepath.Base(name)), ".gz")
	switch Extension(name) {
	case "json":
		return skeljson.Write, nil
	case "graphml":
		return graphml.Write, nil
	case "dot", "gv":
		return dot.Write, nil
	case "geojson":
		return geojson.Write, nil
	case "swc":
		return swc.Write, nil
	case "ply":
		return ply.Write, nil
	case "obj":
		return obj.Write, nil
	case "csv":
		if strings.HasSuffix(name, "arcs.csv") {
			return table.WriteArcs, nil
		} else if strings.HasSuffix(name, "nodes.csv") {
			return table.WriteNodes, nil
		}
		return table.WritePhi, nil
	}
	return nil, fmt.Errorf("%w: a skeleton cannot be written as %q; use json, graphml, dot, geojson, swc, ply, obj or csv", ErrUnsupported, Extension(name))
}

// Save writes g to path, in the format that [WriterFor] gives its name, and as
// safely as [WriteFile] does.
func Save(ctx context.Context, path string, g *skeleton.Graph, notes Notes) error {
	write, err := WriterFor(path)
	if err != nil {
		return err
	}
	return WriteFile(ctx, path, func(w io.Writer) error { return write(ctx, w, g, notes) })
}
