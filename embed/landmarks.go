package embed

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/prefix"
)

// landmarks are some rows of a space, with their distances to every row.
type landmarks struct {
	rows     []int32
	distance dense.Matrix // one row for each landmark
	mass     []float64    // the share of all rows that each stands for
	owner    []int32      // the landmark nearest to each row
}

// chooseLandmarks takes every row if count allows. Otherwise it draws up to
// count of them, each with a chance that grows with the square of its distance
// from those drawn before, so that small, remote parts are not missed.
func chooseLandmarks(ctx context.Context, s Settings, p part, count int) (landmarks, error) {
	n := p.len()
	count = min(count, n)
	if err := s.reserve(count, n, "set Landmarks lower"); err != nil {
		return landmarks{}, err
	}
	measure, err := p.ruler(ctx, s.Workers)
	if err != nil {
		return landmarks{}, err
	}
	l := landmarks{distance: dense.New(count, n)}
	random := rand.New(rand.NewPCG(s.Seed, 2))
	nearest, owner := slices.Repeat([]float64{math.Inf(1)}, n), make([]int32, n)
	for done := 0; done < count; done = len(l.rows) {
		switch {
		case count == n:
			for row := done; row < min(n, done+256); row++ {
				l.rows = append(l.rows, int32(row))
			}
		case done == 0:
			l.rows = append(l.rows, random.Int32N(int32(n)))
		default: // several at once, so that they can be measured in parallel
			l.rows = drawRemote(l.rows, nearest, min(count-done, 2+done/16*2), random)
		}
		if len(l.rows) == done {
			break // every row is a copy of a landmark
		}
		if err := measure(l.rows[done:], l.distance.Slice(done, len(l.rows))); err != nil {
			return l, err
		}
		for i := done; i < len(l.rows) && count < n && ctx.Err() == nil; i++ {
			for j, d := range l.distance.Row(i) {
				if d < nearest[j] {
					nearest[j], owner[j] = d, int32(i)
				}
			}
		}
		s.Progress(float64(len(l.rows)) / float64(count))
	}
	l.distance = l.distance.Slice(0, len(l.rows))
	l.mass = make([]float64, len(l.rows))
	for i, row := range l.rows {
		owner[row] = int32(i)
	}
	l.owner = owner
	for _, i := range owner {
		l.mass[i]++
	}
	floats.Scale(1/float64(n), l.mass)
	return l, ctx.Err()
}

// drawRemote appends up to count distinct rows, drawn in proportion to their
// squared distance, at even steps through the running sum.
func drawRemote(rows []int32, distance []float64, count int, random *rand.Rand) []int32 {
	step := floats.Dot(distance, distance) / float64(count)
	left := step * random.Float64()
	for row, d := range distance {
		if left -= d * d; left < 0 && count > 0 {
			rows, count = append(rows, int32(row)), count-1
			left = step + math.Mod(left, step)
		}
	}
	return rows
}

// among returns the distances between the landmarks, which must not be changed.
// It stops short if ctx is done.
func (l landmarks) among(ctx context.Context) dense.Matrix {
	if l.count() == 0 {
		return l.distance
	}
	table := dense.New(len(l.rows), len(l.rows))
	for i := 0; i < table.Rows && ctx.Err() == nil; i++ {
		gather(table.Row(i), l.distance.Row(i), l.rows)
	}
	return table
}

// everyRow makes a landmark of each row of a square table of distances.
func everyRow(table dense.Matrix) landmarks {
	return landmarks{prefix.Rows(table.Rows), table, slices.Repeat([]float64{1 / float64(table.Rows)}, table.Rows), prefix.Rows(table.Rows)}
}

// count is the value for Result.Landmarks.
func (l landmarks) count() int {
	if len(l.rows) == l.distance.Cols {
		return 0
	}
	return len(l.rows)
}
