package graphml_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/graphml"
)

func ExampleWrite() {
	g := &skeleton.Graph{Nodes: []skeleton.Node{{Position: []float64{1, 2}}}}
	var file strings.Builder
	if err := graphml.Write(context.Background(), &file, g, frame.Notes{}); err != nil {
		log.Fatal(err)
	}
	_, graph, _ := strings.Cut(file.String(), `<graph edgedefault="undirected">`)
	fmt.Print(graph)
	// Output:
	// <node id="0"><data key="v0">1</data><data key="v1">2</data></node>
	// </graph>
	// </graphml>
}
