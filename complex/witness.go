package complex

import (
	"cmp"
	"context"
	"fmt"

	"github.com/skeleton/skeleton/internal/landmark"
	"github.com/skeleton/skeleton/internal/limit"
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
	// between neighbouring landmarks closes most. A slack under which a row
	// would witness triangles among 32 landmarks or more is refused.
	Slack float64
	// Workers is the most goroutines used; 0 means GOMAXPROCS.
	Workers int
	// MemoryLimit is the most bytes that the lists of near landmarks may take, and
	// the simplices; 0 means metric.DefaultMemoryLimit.
	MemoryLimit int64
}

const (
	// mostWitnessed bounds the landmarks that one row may witness triangles among.
	mostWitnessed = 32
	// simplexBytes is about what a simplex takes while the complex is built.
	simplexBytes = 32
)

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
	if err := cmp.Or(limit.NotNegative("Slack", w.Slack), limit.NotNegative("MemoryLimit", w.MemoryLimit)); err != nil {
		return nil, err
	}
	w.MemoryLimit = cmp.Or(w.MemoryLimit, metric.DefaultMemoryLimit)
	lists, err := w.nearLandmarks(ctx, space, landmarks)
	if err != nil {
		return nil, err
	}
	seen := testimony{higher: make([][]int32, len(landmarks)), opposite: make([][]uint64, len(landmarks))}
	for row := range lists.Len() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		near, distances := lists.Row(row)
		seen.hear(near, distances, w.Slack)
		if int64(seen.count) > w.MemoryLimit/simplexBytes {
			return nil, fmt.Errorf("%w: the first %d rows witness simplices that take over %d bytes; lower Slack, use fewer landmarks, or raise MemoryLimit", metric.ErrTooLarge, row+1, w.MemoryLimit)
		}
	}
	return seen.complex(ctx, space, landmarks)
}

// nearLandmarks lists enough landmarks for each row to hold all that it witnesses.
func (w Witness) nearLandmarks(ctx context.Context, space metric.Space, landmarks []int32) (*neighbors.Lists, error) {
	k := mostWitnessed // without an index, a short list takes as many distances
	if _, indexed := space.(*metric.Points); indexed {
		k = 8
	}
	for ; ; k *= 2 {
		lists, err := landmark.Nearest(ctx, space, landmarks, k, w.Workers, w.MemoryLimit)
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
