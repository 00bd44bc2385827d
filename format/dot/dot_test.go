package dot

import (
	"strings"
	"testing"

	parser "gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/skeleton/skeleton/format/internal/formattest"
)

func TestWrite(t *testing.T) {
	g, notes := formattest.Graph()
	text := formattest.Written(t, Write, g, notes)
	file, err := parser.ParseString(text)
	if err != nil {
		t.Fatal(err)
	}
	var edges, labels []string
	for _, statement := range file.Graphs[0].Stmts {
		if edge, ok := statement.(*ast.EdgeStmt); ok {
			edges, labels = append(edges, edge.From.String()+edge.To.Vertex.String()), append(labels, edge.Attrs[len(edge.Attrs)-1].Val)
		}
	}
	if strings.Join(edges, " ") != "01 12 12 22" || labels[0] != `"=1+1,\"</data>&amp;amp;\\N\\"` || !strings.Contains(text, `3 [position="20,20", pos="720,720"]`) {
		t.Error(text)
	}
}
