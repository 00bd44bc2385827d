package complex

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/landmark"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// A Witness builds the witness complex of de Silva and Carlsson (2004), whose
// vertices are a few landmarks and whose simplices the other rows vouch for. A
// row witnesses a set of landmarks if none outside the set is nearer to it than
// one inside. A simplex needs a witness, and so does each of its sides.
//
// Its zero value works. For the lazy complex, which fills in every three edges,
// pass the result's graph to [Flag].
type Witness struct {
	// Slack is how much nearer a landmark outside the set may be. With 0, four
	// landmarks round a square often leave a hole; a third of the distance
	// between neighbouring landmarks closes most.
	Slack float64
	// Workers is the most goroutines used; 0 means GOMAXPROCS.
	Workers int
	// MemoryLimit is the most bytes that the lists of near landmarks may take;
	// 0 means metric.DefaultMemoryLimit.
	MemoryLimit int64
}

// mostWitnessed bounds the landmarks that one row may witness triangles among.
const mostWitnessed = 32

// Build returns the complex whose vertex i is row landmarks[i] of space. Every
// row is a witness. Package sample picks evenly spread landmarks.
func (w Witness) Build(ctx context.Context, space metric.Space, landmarks []int32) (*Complex, error) {
	if err := metric.Check(space); err != nil {
		return nil, err
	}
	if len(landmarks) == 0 {
		return nil, fmt.Errorf("%w: pass at least one landmark", metric.ErrEmpty)
	}
	for i := range landmarks {
		if err := checkRows("landmark", i, landmarks[i:i+1], space.Len()); err != nil {
			return nil, err
		}
	}
	if !(w.Slack >= 0) {
		return nil, fmt.Errorf("%w: Slack is %v; make it 0 or more", metric.ErrOption, w.Slack)
	}
	lists, err := w.nearLandmarks(ctx, space, landmarks)
	if err != nil {
		return nil, err
	}
	edges, triangles := map[[2]int32]bool{}, map[[3]int32]bool{}
	for row := range lists.Len() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		near, distances := lists.Row(row)
		w.testify(near, distances, edges, triangles)
	}
	maps.DeleteFunc(triangles, func(t [3]int32, _ bool) bool {
		return !edges[[2]int32{t[0], t[1]}] || !edges[[2]int32{t[0], t[2]}] || !edges[[2]int32{t[1], t[2]}]
	})
	return FromTriangles(metric.Subset(space, landmarks), slices.Collect(maps.Keys(triangles)), slices.Collect(maps.Keys(edges))...)
}

// nearLandmarks lists enough landmarks for each row to hold all that it witnesses.
func (w Witness) nearLandmarks(ctx context.Context, space metric.Space, landmarks []int32) (*neighbors.Lists, error) {
	for k := 8; ; k *= 2 {
		lists, err := landmark.Nearest(ctx, space, landmarks, k, w.Workers, cmp.Or(w.MemoryLimit, metric.DefaultMemoryLimit))
		if err != nil || k >= len(landmarks) {
			return lists, err
		}
		row := 0
		for row < lists.Len() && lists.Distance[row*k+k-1] > lists.Distance[row*k+2]+w.Slack {
			row++
		}
		if row == lists.Len() {
			return lists, nil
		}
		if k >= mostWitnessed {
			return nil, fmt.Errorf("%w: row %d is equally near to %d landmarks or more, within a slack of %v; lower Slack, or use fewer landmarks", metric.ErrTooLarge, row, k, w.Slack)
		}
	}
}

// testify adds the edges and triangles that one row witnesses, vertices rising.
func (w Witness) testify(near []int32, distances []float64, edges map[[2]int32]bool, triangles map[[3]int32]bool) {
	// reach is how far a set may go if it holds just so many of the nearest in a run.
	reach := func(run int) float64 {
		if run >= len(near) {
			return math.Inf(1)
		}
		return distances[run] + w.Slack
	}
	for a := 0; a < len(near) && distances[a] <= reach(0); a++ {
		for b, run := a+1, 1-min(a, 1); b < len(near) && distances[b] <= reach(run); b++ {
			edges[[2]int32{min(near[a], near[b]), max(near[a], near[b])}] = true
			if b == 1 {
				run = 2
			}
			for c := b + 1; c < len(near) && distances[c] <= reach(run); c++ {
				t := [3]int32{near[a], near[b], near[c]}
				slices.Sort(t[:])
				triangles[t] = true
			}
			run = min(run, 1)
		}
	}
}
