package geojson

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/result"
	"github.com/skeleton/skeleton/metric"
)

// Write writes a LineString with the measurements of each arc, so that the file
// is one layer of lines. An arc that crosses the date line is cut there into a
// MultiLineString, and a component that is a single node is a Point. notes.CRS
// goes into the "crs" member, which GIS programs honour.
func Write(ctx context.Context, w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	d, err := result.Draw(ctx, g, notes)
	if err != nil {
		return err
	}
	geographic := g.Params.Metric == metric.GreatCircle && g.Params.Coordinates
	for i, v := range d.Vertices {
		if geographic && math.Abs(v[0]) > 180 {
			d.Vertices[i][0] = math.Remainder(v[0], 360)
		}
	}
	position := func(vertex int) []float64 { return d.Vertices[vertex][:max(2, d.Dim)] }
	attributes := result.Attributes(g, notes, appendText)
	appendArc := func(dst []byte, arc int) []byte {
		dst = fmt.Appendf(dst, `"arc":%d,"from":%d,"to":%d`, arc, g.Arcs[arc].From, g.Arcs[arc].To)
		for _, a := range attributes {
			dst = a.Append(raw.AppendStrings(dst, `,"`, a.Name, `":`), arc)
		}
		line := make([][]float64, len(d.Chains[arc]))
		for i, vertex := range d.Chains[arc] {
			line[i] = position(vertex)
		}
		if geographic {
			if pieces := cutAtDateLine(line); len(pieces) > 1 {
				return appendList(openGeometry(dst, "MultiLineString"), pieces, appendLine)
			}
		}
		return appendLine(openGeometry(dst, "LineString"), line)
	}
	var lone []int
	for node, degree := range g.Degrees() {
		if degree == 0 {
			lone = append(lone, node)
		}
	}

	out := raw.NewOutput(ctx, w, notes.Workers)
	out.Printf(`{"type":"FeatureCollection",`)
	if name := notes.CRS; name != "" {
		if code, ok := strings.CutPrefix(strings.ToUpper(name), "EPSG:"); ok {
			name = "urn:ogc:def:crs:EPSG::" + code
		}
		out.Printf(`"crs":{"type":"name","properties":{"name":%s}},`, appendText(nil, name))
	}
	if d.Remark != "" {
		out.Printf(`"description":%s,`, appendText(nil, d.Remark))
	}
	out.Printf(`"features":[`)
	out.List(len(g.Arcs)+len(lone), result.ArcWidth(g), func(dst []byte, i int) []byte {
		if dst = append(dst, `{"type":"Feature","properties":{`...); i < len(g.Arcs) {
			dst = appendArc(dst, i)
		} else {
			node := lone[i-len(g.Arcs)]
			dst = appendPosition(openGeometry(fmt.Appendf(dst, `"node":%d`, node), "Point"), position(node))
		}
		return append(dst, "}}"...)
	})
	out.Printf("]}\n")
	return out.Err()
}

// openGeometry goes from the last property of a feature to its coordinates.
func openGeometry(dst []byte, kind string) []byte {
	return raw.AppendStrings(dst, `},"geometry":{"type":"`, kind, `","coordinates":`)
}

func appendText(dst []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // A string cannot fail.
	return append(dst, quoted...)
}

func appendPosition(dst []byte, p []float64) []byte  { return appendList(dst, p, raw.AppendNumber) }
func appendLine(dst []byte, line [][]float64) []byte { return appendList(dst, line, appendPosition) }

func appendList[T any](dst []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	dst = append(dst, '[')
	for i, item := range items {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendItem(dst, item)
	}
	return append(dst, ']')
}

// cutAtDateLine cuts a line as RFC 7946 asks, so that no piece is drawn the
// long way round the map.
func cutAtDateLine(line [][]float64) (pieces [][][]float64) {
	piece := [][]float64{line[0]}
	for i, to := range line[1:] {
		if from := line[i]; math.Abs(to[0]-from[0]) > 180 {
			edge := math.Copysign(180, from[0])
			before, after := math.Abs(edge-from[0]), math.Abs(edge+to[0])
			latitude := from[1]
			if before > 0 {
				latitude += (to[1] - from[1]) * before / (before + after)
			}
			pieces = append(pieces, append(piece, []float64{edge, latitude}))
			piece = [][]float64{{-edge, latitude}}
		}
		piece = append(piece, to)
	}
	return append(pieces, piece)
}
