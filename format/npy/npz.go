package npy

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/metric"
)

// ReadArchive reads one array of an NPZ archive: the one that o.Array names,
// else the only one, else the only one with several columns, else the only one
// with a name such as "points".
func ReadArchive(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	file, err := raw.Section(ctx, r, o)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, raw.Malformed("it is not an NPZ archive: %v", err)
	}
	member, err := chooseMember(archive.File, o.Array)
	if err != nil {
		return nil, err
	}
	if err := raw.CheckSize("the array "+member.Name, float64(member.UncompressedSize64), o); err != nil {
		return nil, err
	}
	if start, err := member.DataOffset(); err == nil && member.Method == zip.Store {
		size := min(int64(member.UncompressedSize64), file.Size()-start)
		return Read(ctx, io.NewSectionReader(file, start, max(0, size)), o)
	}
	data, err := raw.Expand(ctx, func() (io.Reader, error) { return member.Open() }, file.Size(), o)
	if err != nil {
		return nil, err
	}
	return Read(ctx, raw.InMemory(data), o)
}

func chooseMember(members []*zip.File, wanted string) (*zip.File, error) {
	var arrays, wide, named []*zip.File
	var names []string
	for _, member := range members {
		name, ok := strings.CutSuffix(member.Name, ".npy")
		if !ok {
			continue
		}
		if name == wanted {
			return member, nil
		}
		arrays, names = append(arrays, member), append(names, name)
		if hasColumns(member) {
			wide = append(wide, member)
			if slices.Contains([]string{"points", "vertices", "xyz", "coords", "coordinates", "positions", "data", "x"}, strings.ToLower(name)) {
				named = append(named, member)
			}
		}
	}
	switch {
	case arrays == nil:
		return nil, fmt.Errorf("%w: the archive holds no NPY array; unpack it, or save a workbook as CSV", frame.ErrUnsupported)
	case wanted != "":
		return nil, fmt.Errorf("%w: there is no array %q; the arrays are %s", metric.ErrOption, wanted, columns.List(names))
	case slices.Contains(names, "indptr"):
		return nil, fmt.Errorf("%w: the archive holds a sparse matrix; write it with scipy.io.mmwrite", frame.ErrUnsupported)
	}
	for _, candidates := range [][]*zip.File{arrays, wide, named} {
		if len(candidates) == 1 {
			return candidates[0], nil
		}
	}
	return nil, fmt.Errorf("%w: the archive holds the arrays %s; pick one with --array", frame.ErrAmbiguous, columns.List(names))
}

func hasColumns(member *zip.File) bool {
	r, err := member.Open()
	if err != nil {
		return false
	}
	defer r.Close()
	h, err := readHeader(r)
	return err == nil && (h.structured() || len(h.shape) == 2 && h.shape[1] > 1)
}
