package geojson

import (
	"encoding/json"
	"io"
	"math"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/result"
	"github.com/skeleton/skeleton/metric"
)

type feature struct {
	Type       string         `json:"type"`
	Properties map[string]any `json:"properties"`
	Geometry   geometry       `json:"geometry"`
}

type geometry struct {
	Type        string `json:"type"`
	Coordinates any    `json:"coordinates"`
}

// Write writes a LineString with the measurements of each arc, so that the file
// is one layer of lines. An arc that crosses the date line is cut there into a
// MultiLineString, and a component that is a single node is a Point. notes.CRS
// goes into the "crs" member, which GIS programs honour.
func Write(w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	d, err := result.Draw(w, g, notes)
	if err != nil {
		return err
	}
	geographic := g.Params.Metric == metric.GreatCircle && g.Params.Coordinates
	position := func(vertex int) []float64 {
		if v := &d.Vertices[vertex]; geographic && math.Abs(v[0]) > 180 {
			v[0] = math.Remainder(v[0], 360)
		}
		return d.Vertices[vertex][:max(2, d.Dim)]
	}
	collection := struct {
		Type     string    `json:"type"`
		CRS      any       `json:"crs,omitempty"`
		Remark   string    `json:"description,omitempty"`
		Features []feature `json:"features"`
	}{Type: "FeatureCollection", Remark: d.Remark}
	if notes.CRS != "" {
		name := notes.CRS
		if code, ok := strings.CutPrefix(strings.ToUpper(name), "EPSG:"); ok {
			name = "urn:ogc:def:crs:EPSG::" + code
		}
		collection.CRS = map[string]any{"type": "name", "properties": map[string]string{"name": name}}
	}
	attributes := result.Attributes(g, notes)
	for arc, chain := range d.Chains {
		line := make([][]float64, len(chain))
		for i, vertex := range chain {
			line[i] = position(vertex)
		}
		f := feature{"Feature", map[string]any{"arc": arc, "from": g.Arcs[arc].From, "to": g.Arcs[arc].To}, geometry{"LineString", line}}
		for _, a := range attributes {
			f.Properties[a.Name] = a.Of(arc)
		}
		if geographic {
			if pieces := cutAtDateLine(line); len(pieces) > 1 {
				f.Geometry = geometry{"MultiLineString", pieces}
			}
		}
		collection.Features = append(collection.Features, f)
	}
	for node, degree := range g.Degrees() {
		if degree == 0 {
			collection.Features = append(collection.Features, feature{"Feature", map[string]any{"node": node}, geometry{"Point", position(node)}})
		}
	}
	return json.NewEncoder(w).Encode(collection)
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
