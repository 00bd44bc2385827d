package geojson

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/metric"
)

// An object is a collection, a feature or a geometry.
type object struct {
	Type        string
	CRS         struct{ Properties struct{ Name string } }
	Features    []object
	Geometry    *object
	Geometries  []object
	Properties  json.RawMessage
	Coordinates positions
}

// positions holds x, y and z of each position in arrays of any depth. The z is
// NaN where there is none.
type positions []float64

func (p *positions) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	for len(text) > 0 {
		// The innermost arrays are the positions.
		inside, rest, _ := bytes.Cut(text, []byte("]"))
		open := bytes.LastIndexByte(inside, '[')
		text, inside = rest, inside[open+1:]
		if len(bytes.TrimSpace(inside)) == 0 {
			continue
		}
		position, count := [3]float64{2: math.NaN()}, 0
		for word := range bytes.SplitSeq(inside, []byte(",")) {
			x, ok := raw.Number(bytes.TrimSpace(word))
			if !ok || count == len(position) {
				break
			}
			position[count], count = x, count+1
		}
		if open < 0 || count < 2 {
			return fmt.Errorf("%.40q is not a position of two or three numbers", inside)
		}
		*p = append(*p, position[:]...)
	}
	return nil
}

// Read reads every position of every geometry, in the order of the file, which
// may also be a sequence of GeoJSON texts. o.Label names a property.
//
// Positions are longitude and latitude, without their altitude, unless the file
// names another reference system or they lie outside the range of degrees. Then
// they are x and y, and z if all have one.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	text, err := raw.Text(ctx, r, o)
	if err != nil {
		return nil, err
	}
	if err := raw.CheckJSON(text, o); err != nil {
		return nil, err
	}
	c := collector{property: o.Label}
	// RFC 8142 starts each text of a sequence with a record separator.
	decoder := json.NewDecoder(raw.Cancelable(ctx, bytes.NewReader(bytes.ReplaceAll(text, []byte{0x1e}, nil))))
	for {
		var top object
		err := decoder.Decode(&top)
		if err == io.EOF {
			return c.frame(o)
		}
		switch syntax, isSyntax := errors.AsType[*json.SyntaxError](err); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case isSyntax:
			return nil, raw.Malformed("line %d: %v", 1+bytes.Count(text[:min(syntax.Offset, int64(len(text)))], []byte("\n")), err)
		case err != nil:
			return nil, raw.Malformed("it is not GeoJSON: %v", err)
		case top.Type == "":
			return nil, raw.Malformed(`it is JSON but not GeoJSON, as it has no "type"; save the points as CSV`)
		}
		c.crs = cmp.Or(c.crs, top.CRS.Properties.Name)
		c.add(top, "")
	}
}

type collector struct {
	property, crs string
	positions     positions
	labels        []string
	labelled      bool
}

func (c *collector) add(o object, label string) {
	var properties map[string]json.RawMessage
	if c.property != "" && json.Unmarshal(o.Properties, &properties) == nil && properties[c.property] != nil {
		if c.labelled = true; json.Unmarshal(properties[c.property], &label) != nil {
			label = raw.String(properties[c.property])
		}
	}
	c.positions = append(c.positions, o.Coordinates...)
	for c.property != "" && len(c.labels) < len(c.positions)/3 {
		c.labels = append(c.labels, label)
	}
	if o.Geometry != nil {
		c.add(*o.Geometry, label)
	}
	for _, parts := range [...][]object{o.Features, o.Geometries} {
		for _, part := range parts {
			c.add(part, label)
		}
	}
}

func (c *collector) frame(o frame.Options) (*frame.Frame, error) {
	if len(c.positions) == 0 {
		return nil, raw.ErrNoRows
	}
	if c.property != "" && !c.labelled {
		return nil, fmt.Errorf("%w: no feature has the property %q", metric.ErrOption, c.property)
	}
	degrees, heights := inDegrees(c.crs), true
	for p := range slices.Chunk(c.positions, 3) {
		degrees = degrees && math.Abs(p[0]) <= 360 && math.Abs(p[1]) <= 90
		heights = heights && !math.IsNaN(p[2])
	}
	names := []string{"x", "y", "z"}
	if degrees {
		names = []string{"lon", "lat", "altitude"}
	}
	if !heights {
		names = names[:2]
	}
	o.Label = ""
	choice, err := columns.Choose(names, o, nil)
	if err != nil {
		return nil, err
	}
	f := choice.Frame()
	f.Labels, f.CRS, f.Values = c.labels, c.crs, make([]float64, 0, len(c.positions)/3*len(choice.Used))
	for p := range slices.Chunk(c.positions, 3) {
		for _, column := range choice.Used {
			f.Values = append(f.Values, p[column])
		}
	}
	return f, nil
}

// inDegrees reports whether a reference system is the default, one of OGC's, or
// one of the 4000s, where EPSG keeps those of longitude and latitude.
func inDegrees(crs string) bool {
	code := crs[strings.LastIndexAny(crs, ":/")+1:]
	return crs == "" || strings.HasPrefix(code, "CRS") || len(code) == 4 && code[0] == '4' || code == "7844" || code == "6318"
}
