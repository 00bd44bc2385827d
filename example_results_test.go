package skeleton_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"slices"

	"gonum.org/v1/gonum/graph/path"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
)

// orExit stands for the error handling of a real program.
func orExit[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// skeletonOf extracts the skeleton of noisy points around a figure.
func skeletonOf(figure shapes.Figure) *skeleton.Graph {
	return orExit(skeleton.Extract(figure.Noisy(1500, 0.02, 1).Points))
}

func ExampleGraph_Betti() {
	fmt.Println(skeletonOf(shapes.Beside(shapes.Theta(), shapes.Y())).Betti())
	// Output: 2 2
}

func ExampleGraph_Validate() {
	g := skeletonOf(shapes.Line())
	fmt.Println(g.Validate())
	g.Arcs[0].Path = nil
	fmt.Println(g.Validate())
	// Output:
	// <nil>
	// invalid skeleton: arc 0: its path has 0 vertices; it must include both ends
}

func ExampleGraph_Degrees() {
	degrees := skeletonOf(shapes.Y()).Degrees()
	slices.Sort(degrees)
	fmt.Println(degrees)
	// Output: [1 1 1 3]
}

func ExampleGraph_Measure() {
	m := orExit(skeletonOf(shapes.Line()).Measure())[0]
	fmt.Printf("length %.0f, tortuosity %.1f, radius %.2f, %d points\n", m.Length, m.Length/m.EndToEnd, m.MeanRadius, m.Points)
	// Output: length 2, tortuosity 1.0, radius 0.02, 1500 points
}

func ExampleGraph_Components() {
	for _, c := range skeletonOf(shapes.Beside(shapes.Y(), shapes.Y())).Components() {
		fmt.Printf("%d nodes, %d arcs, length %.0f\n", len(c.Nodes), len(c.Arcs), c.Length)
	}
	// Output:
	// 4 nodes, 3 arcs, length 3
	// 4 nodes, 3 arcs, length 3
}

func ExampleGraph_Loops() {
	for _, loop := range orExit(skeletonOf(shapes.Theta()).Loops(context.Background())) {
		fmt.Printf("%d arcs, length %.0f\n", len(loop.Arcs), loop.Length)
	}
	// Output:
	// 2 arcs, length 5
	// 2 arcs, length 5
}

func ExampleGraph_ArcPoints() {
	points := shapes.Line().Noisy(500, 0.02, 1).Points
	rows := orExit(skeleton.Extract(points)).ArcPoints()[0]
	first, last := points[rows[0]], points[rows[len(rows)-1]]
	fmt.Printf("%d rows, the first and last %.0f apart\n", len(rows), metric.Euclidean.Distance(first, last))
	// Output: 500 rows, the first and last 2 apart
}

func ExampleGraph_Gonum() {
	shortest := path.DijkstraAllPaths(skeletonOf(shapes.Theta()).Gonum())
	fmt.Printf("the junctions are %.0f apart\n", shortest.Weight(0, 1))
	// Output: the junctions are 2 apart
}

func ExampleGraph_Position() {
	middle := orExit(skeletonOf(shapes.Line()).Position(skeleton.Place{Arc: 0, T: 0.5}))
	fmt.Printf("%.1f from the origin\n", math.Hypot(middle[0], middle[1]))
	// Output: 0.0 from the origin
}

func ExampleGraph_Positions() {
	g := skeletonOf(shapes.Ring())
	onCurve := orExit(g.Positions(g.Phi))
	fmt.Printf("%d rows, the first %.1f from the centre\n", len(onCurve), math.Hypot(onCurve[0][0], onCurve[0][1]))
	// Output: 1500 rows, the first 1.0 from the centre
}

// Pseudotime is the distance from a root, here one tip of a Y.
func ExampleGraph_DistancesFrom() {
	g := skeletonOf(shapes.Y())
	root := g.NodePlaces()[slices.Index(g.Degrees(), 1)]
	fmt.Printf("the latest point is at %.0f\n", slices.Max(orExit(g.DistancesFrom(root))))
	// Output: the latest point is at 2
}

func ExampleGraph_Route() {
	g := skeletonOf(shapes.Ring())
	projector := orExit(g.Projector(context.Background()))
	from, to := orExit(projector.Project([]float64{1, 0})), orExit(projector.Project([]float64{0, 1}))
	route := orExit(g.Route(from.Place, to.Place))
	fmt.Printf("a quarter of the ring is %.1f long\n", route.Length)
	// Output: a quarter of the ring is 1.6 long
}

func ExampleGraph_Projector() {
	projector := orExit(skeletonOf(shapes.Ring()).Projector(context.Background()))
	points := orExit(metric.NewPoints([][]float64{{0, 1.5}, {0.8, 0}}))
	for _, p := range orExit(projector.ProjectAll(context.Background(), points, 0)) {
		fmt.Printf("arc %d, %.1f away\n", p.Arc, p.Distance)
	}
	// Output:
	// arc 0, 0.5 away
	// arc 0, 0.2 away
}

func ExampleGraph_Tree() {
	tree := orExit(skeletonOf(shapes.Ring()).Tree(context.Background()))
	_, loops := tree.Betti()
	fmt.Printf("%d loops, after opening one of length %.0f\n", loops, tree.Cuts[0].LoopLength)
	// Output: 0 loops, after opening one of length 6
}

func ExampleGraph_KeepLoops() {
	fmt.Println(orExit(skeletonOf(shapes.Theta()).KeepLoops(context.Background(), 1)).Betti())
	// Output: 1 1
}

func ExampleGraph_Prune() {
	figure := shapes.Y()
	figure.Vertices[1] = []float64{0, -0.4}
	g := skeletonOf(figure)
	fmt.Println(len(g.Arcs), "arcs, then", len(orExit(g.Prune(0.7)).Arcs))
	// Output: 3 arcs, then 1
}

func ExampleGraph_DropComponents() {
	g := skeletonOf(shapes.Beside(shapes.Ring(), shapes.Line()))
	fmt.Println(orExit(g.DropComponents(func(c skeleton.Component) bool { return c.Length < 3 })).Betti())
	// Output: 1 1
}

func ExampleGraph_InsertRows() {
	// Rows 0 and 2 of the file were placeholders.
	g := orExit(skeletonOf(shapes.Line()).InsertRows([]int{0, 2}))
	fmt.Println(len(g.Phi), "rows, on arcs", g.Phi[0].Arc, g.Phi[1].Arc, g.Phi[2].Arc, "...")
	// Output: 1502 rows, on arcs -1 0 -1 ...
}

func ExampleGraph_Resample() {
	points := orExit(metric.NewPoints(shapes.Theta().Noisy(2000, 0.03, 1).Points))
	g := orExit(skeleton.Extract(points))
	trust := orExit(g.Resample(context.Background(), points, 5))
	fmt.Println("arcs", trust.Arcs, "loops", trust.Loops)
	// Output: arcs [1 1 1] loops [1 1]
}
