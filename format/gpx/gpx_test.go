package gpx

import (
	"testing"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/metric"
)

const walk = `<gpx xmlns="http://www.topografix.com/GPX/1/1"><metadata><bounds minlat="9" minlon="9"/></metadata>
<wpt lat="1" lon="2"/><rte><rtept lon="4" lat=" 3 "/></rte>
<trk><trkseg/><trkseg><trkpt lat="5" lon="-179.5"><ele>100</ele></trkpt></trkseg></trk></gpx>`

var places = []float64{2, 1, 4, 3, -179.5, 5}

var cases = []formattest.Case{
	{Name: "all kinds", File: walk, Options: frame.Options{Label: "track"}, Columns: "lon,lat", Values: places, Labels: []string{"-1", "0", "1"}, Geographic: true},
	{Name: "Latin-1", File: "<?xml version='1.0' encoding='ISO-8859-1'?><!-- \xfc -->" + walk, Values: places, Geographic: true},
	{Name: "no latitude", File: "<gpx>\n<wpt lon='1'/></gpx>", Err: frame.ErrMalformed, Message: "line 2"},
	{Name: "cut short", File: walk[:len(walk)-10], Err: frame.ErrMalformed},
	{Name: "empty", File: "<gpx/>", Err: metric.ErrEmpty},
}

func TestRead(t *testing.T) { formattest.Run(t, Read, cases) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f, Read, cases) }
