package persistence_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
)

// stem rises through a small loop, and then forks into two long branches.
func stem() *reeb.Graph {
	return &reeb.Graph{
		Height: []float64{0, 1, 1.25, 1.5, 3, 7, 9},
		Order:  []int32{0, 1, 2, 3, 4, 5, 6},
		Edges: []reeb.Edge{
			{Low: 0, High: 1}, {Low: 1, High: 2}, {Low: 2, High: 3}, {Low: 1, High: 3},
			{Low: 3, High: 4}, {Low: 4, High: 5}, {Low: 4, High: 6},
		},
	}
}

func ExampleDiagram() {
	features, err := persistence.Diagram(context.Background(), stem())
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range features {
		fmt.Println(f.Kind, "from", f.Low, "to", f.High)
	}
	// Output:
	// component from 0 to 9
	// up-branch from 3 to 7
	// loop from 1 to 1.5
}

func ExampleSimplify() {
	g, err := persistence.Simplify(context.Background(), stem(), 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Edges)
	// Output: [{0 1} {1 2} {2 3} {3 4} {4 5} {4 6}]
}
