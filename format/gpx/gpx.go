package gpx

import (
	"bytes"
	"context"
	"encoding/xml"
	"io"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/record"
)

// Read reads the longitude and latitude of every track point, route point and
// waypoint, in the order of the file. The column "track" may be chosen as a
// label: it numbers the tracks and routes from 0, and is -1 for a waypoint.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	text, err := raw.Text(ctx, r, o)
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(raw.Cancelable(ctx, bytes.NewReader(text)))
	// Only ASCII is used, so any decoding that accepts every byte will do.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return charmap.ISO8859_1.NewDecoder().Reader(r), nil }
	names := []string{"lon", "lat", "track"}
	c, err := record.NewCollector(names, 0, 0, o)
	if err != nil {
		return nil, err
	}
	for track := -1.0; ; {
		token, err := decoder.Token()
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == io.EOF:
			return c.Frame()
		case err != nil:
			return nil, raw.Malformed("%v", err)
		}
		element, _ := token.(xml.StartElement)
		switch element.Name.Local {
		case "trk", "rte":
			track++
		case "trkpt", "rtept", "wpt":
			err = c.Add(func(column int) (float64, error) {
				switch {
				case names[column] != "track":
					return attribute(decoder, element, names[column])
				case element.Name.Local == "wpt":
					return -1, nil
				}
				return track, nil
			})
			if err != nil {
				return nil, err
			}
		}
	}
}

func attribute(decoder *xml.Decoder, element xml.StartElement, name string) (float64, error) {
	for _, a := range element.Attr {
		if a.Name.Local != name {
			continue
		}
		if x, ok := raw.Number([]byte(strings.TrimSpace(a.Value))); ok {
			return x, nil
		}
	}
	line, _ := decoder.InputPos()
	return 0, raw.Malformed("line %d: a %s has no number in its %s attribute", line, element.Name.Local, name)
}
