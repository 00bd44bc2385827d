package las

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/magic"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/record"
)

// Offsets into the public header block.
const (
	atVersion     = 24
	atHeaderSize  = 94
	atPointOffset = 96
	atRecordCount = 100 // of variable-length records
	atFormat      = 104
	atPointSize   = 105
	atLegacyCount = 107
	atScale       = 131
	atOffset      = 155
	atCount       = 247 // from version 1.4 on

	minHeaderSize = 227
	minPointSize  = 20
)

var le = binary.LittleEndian

// Read reads x, y and z in the file's own units, scaled and offset in float64.
// The intensity and classification may be chosen too.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	file, err := raw.Section(ctx, r, o)
	if err != nil {
		return nil, err
	}
	header := make([]byte, atCount+8)
	if n, _ := file.ReadAt(header, 0); n < minHeaderSize || string(header[:4]) != magic.LAS {
		return nil, raw.Malformed("it does not start with a LAS header")
	}
	major, minor, pointFormat := header[atVersion], header[atVersion+1], header[atFormat]
	switch {
	case pointFormat >= 64: // LAZ sets one of the top two bits.
		return nil, fmt.Errorf("%w: it is compressed LAZ; convert it with `pdal translate in.laz out.las` or `laszip -i in.laz -o out.las`", frame.ErrUnsupported)
	case major != 1 || minor > 4 || pointFormat > 10:
		return nil, fmt.Errorf("%w: LAS %d.%d with point format %d; convert it to LAS 1.4", frame.ErrUnsupported, major, minor, pointFormat)
	}
	count := uint64(le.Uint32(header[atLegacyCount:]))
	if minor == 4 {
		count = max(count, le.Uint64(header[atCount:]))
	}
	array := record.Array{
		File:   file,
		Start:  int64(le.Uint32(header[atPointOffset:])),
		Len:    int(min(count, math.MaxInt32)),
		Size:   int(le.Uint16(header[atPointSize:])),
		Fields: fields(pointFormat),
	}
	if array.Size < minPointSize || array.Start < minHeaderSize {
		return nil, raw.Malformed("the header puts points of %d bytes at byte %d", array.Size, array.Start)
	}
	choice, err := columns.Choose(record.Names(array.Fields), o, nil)
	if err != nil {
		return nil, err
	}
	for axis := range 3 {
		scale := math.Float64frombits(le.Uint64(header[atScale+8*axis:]))
		offset := math.Float64frombits(le.Uint64(header[atOffset+8*axis:]))
		if scale == 0 || math.IsNaN(0*scale*offset) {
			return nil, raw.Malformed("the header has the scale %v and the offset %v", scale, offset)
		}
		array.Fields[axis].Adjust = func(values []float64, step int) {
			for i := 0; i < len(values); i += step {
				values[i] = float64(values[i]*scale) + offset // The conversion forbids a fused multiply-add.
			}
		}
	}
	f, err := array.Read(ctx, choice, o)
	if err != nil {
		return nil, err
	}
	f.Ignored = nil // These are only some of the fields.
	if slices.Equal(f.Columns, []string{"x", "y", "z"}) || slices.Equal(f.Columns, []string{"x", "y"}) {
		f.CRS = readCRS(file, int64(le.Uint16(header[atHeaderSize:])), int(le.Uint32(header[atRecordCount:])), array.Start)
	}
	return f, nil
}

func fields(pointFormat byte) []record.Field {
	coordinate := record.Type{Kind: 'i', Size: 4}
	class := record.Field{Name: "classification", Type: record.Type{Kind: 'u', Size: 1}, Offset: 16}
	if pointFormat < 6 { // The class shares a byte with three flags.
		class.Offset, class.Adjust = 15, func(values []float64, step int) {
			for i := 0; i < len(values); i += step {
				values[i] = float64(int(values[i]) & 31)
			}
		}
	}
	return []record.Field{
		{Name: "x", Type: coordinate, Offset: 0},
		{Name: "y", Type: coordinate, Offset: 4},
		{Name: "z", Type: coordinate, Offset: 8},
		{Name: "intensity", Type: record.Type{Kind: 'u', Size: 2}, Offset: 12},
		class,
	}
}

// readCRS returns the EPSG code of a projection among the GeoTIFF keys, or "".
func readCRS(file *io.SectionReader, at int64, records int, end int64) string {
	const (
		recordHeaderSize = 54
		geoKeyDirectory  = 34735
		projectedCRS     = 3072
		userDefined      = 32767
	)
	header := make([]byte, recordHeaderSize)
	for ; records > 0 && at < end && raw.ReadAt(file, header, at) == nil; records-- {
		size := le.Uint16(header[20:])
		at += recordHeaderSize + int64(size)
		if le.Uint16(header[18:]) != geoKeyDirectory {
			continue
		}
		keys := make([]byte, size/8*8)
		if raw.ReadAt(file, keys, at-int64(size)) != nil {
			break
		}
		for key := range slices.Chunk(keys, 8) {
			if code := le.Uint16(key[6:]); le.Uint16(key) == projectedCRS && code > 0 && code < userDefined {
				return fmt.Sprint("EPSG:", code)
			}
		}
		break
	}
	return ""
}
