package graphml

import (
	"encoding/xml"
	"testing"

	"github.com/skeleton/skeleton/format/internal/formattest"
)

func TestWrite(t *testing.T) {
	g, notes := formattest.Graph()
	notes.Columns = []string{`a"<b>`, "y"}
	var file struct {
		Keys []struct {
			Name string `xml:"attr.name,attr"`
		} `xml:"key"`
		Nodes []struct {
			Data []float64 `xml:"data"`
		} `xml:"graph>node"`
		Edges []struct {
			Source int      `xml:"source,attr"`
			Target int      `xml:"target,attr"`
			Data   []string `xml:"data"`
		} `xml:"graph>edge"`
	}
	if err := xml.Unmarshal([]byte(formattest.Written(t, Write, g, notes)), &file); err != nil {
		t.Fatal(err)
	}
	if len(file.Nodes) != len(g.Nodes) || len(file.Edges) != len(g.Arcs) || file.Keys[0].Name != notes.Columns[0] || file.Nodes[2].Data[0] != 10 {
		t.Fatalf("got %+v", file)
	}
	for i, edge := range file.Edges {
		if edge.Source != g.Arcs[i].From || edge.Target != g.Arcs[i].To {
			t.Errorf("edge %d is %+v", i, edge)
		}
	}
	if data := file.Edges[0].Data; data[0] != "4" || data[len(data)-2] != formattest.Hostile || data[len(data)-1] != "0,0 4,0" {
		t.Errorf("edge 0 has %q", data)
	}
}
