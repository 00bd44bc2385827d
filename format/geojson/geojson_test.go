package geojson

import (
	"strings"
	"testing"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/metric"
)

const collection = `{"type": "FeatureCollection", "bbox": [9, 9, 9, 9], "features": [
{"type": "Feature", "properties": {"kind": "a", "coordinates": [8, 8]}, "geometry": {"type": "Point", "coordinates": [1, 2, 30]}},
{"type": "Feature", "properties": null, "geometry": null},
{"type": "Feature", "properties": {"kind": 7}, "geometry": {"type": "GeometryCollection", "geometries": [
	{"type": "MultiPolygon", "coordinates": [[[[3, 4], [5, 6]], []]]}]}}]}`

var cases = []formattest.Case{
	{Name: "collection", File: collection, Options: frame.Options{Label: "kind"}, Values: []float64{1, 2, 3, 4, 5, 6}, Labels: []string{"a", "7", "7"}, Geographic: true},
	{Name: "sequence", File: "\x1e{\"type\":\"Point\",\"coordinates\":[1,2,3]}\n\x1e{\"type\":\"Point\",\"coordinates\":[4,5,6,7]}\n", Values: []float64{1, 2, 4, 5}, Geographic: true},
	{Name: "projected", File: `{"type":"Point","crs":{"properties":{"name":"EPSG:32616"}},"coordinates":[1,2,3]}`, Columns: "x,y,z", Values: []float64{1, 2, 3}},
	{Name: "too large for degrees", File: `{"type":"Point","coordinates":[554143.902784303762,9370463.6]}`, Values: []float64{554143.902784303762, 9370463.6}},
	{Name: "half a position", File: `{"type":"Point","coordinates":[1,null]}`, Err: frame.ErrMalformed},
	{Name: "syntax", File: "{\n\"type\": Point}", Err: frame.ErrMalformed, Message: "line 2"},
	{Name: "other JSON", File: `{"version": 1}`, Err: frame.ErrMalformed},
	{Name: "no such property", File: collection, Options: frame.Options{Label: "name"}, Err: metric.ErrOption},
	{Name: "empty", File: `{"type":"FeatureCollection","features":[]}`, Err: metric.ErrEmpty},
}

func TestWrite(t *testing.T) {
	g, notes := formattest.Graph()
	notes.CRS = "epsg:32616"
	h := formattest.Hostile
	formattest.Run(t, Read, []formattest.Case{{
		File: formattest.Written(t, Write, g, notes), Options: frame.Options{Label: "label"},
		Values: []float64{0, 0, 4, 0, 4, 0, 7, 4, 10, 0, 4, 0, 10, 0, 10, 0, 14, 0, 14, 3, 10, 0, 20, 20},
		Labels: []string{h, h, "b", "b", "b", "", "", "-2", "-2", "-2", "-2", ""},
	}})
}

func TestWriteCutsAtTheDateLine(t *testing.T) {
	from, to := []float64{179, 0}, []float64{-177, 4}
	g := &skeleton.Graph{
		Nodes:  []skeleton.Node{{Position: from}, {Position: to}},
		Arcs:   []skeleton.Arc{{To: 1, Path: [][]float64{from, to}, Length: metric.GreatCircle.Distance(from, to)}},
		Params: skeleton.Params{Coordinates: true, Metric: metric.GreatCircle},
	}
	if file := formattest.Written(t, Write, g, frame.Notes{}); !strings.Contains(file, `"MultiLineString","coordinates":[[[179,0],[180,1]],[[-180,1],[-177,4]]]`) {
		t.Error(file)
	}
}

func TestRead(t *testing.T) { formattest.Run(t, Read, cases) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f, Read, cases) }
