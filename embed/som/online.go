package som

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/metric"
)

// blockRows is how many rows are shown between two changes to the neurons.
const blockRows = 8

func (m SOM) trainOnline(ctx context.Context, g grid, neurons dense.Matrix, points *metric.Points) error {
	random, n := rand.New(rand.NewPCG(m.Seed, 1)), points.Len()
	learner := newLearner(g, neurons)
	for epoch := range m.Epochs {
		order := random.Perm(n)
		for lo := 0; lo < n; lo += blockRows {
			done := (float64(epoch) + float64(lo)/float64(n)) / float64(m.Epochs)
			if lo%1024 == 0 {
				m.Progress(done)
			}
			width, rate := decay(m.Width, m.FinalWidth, done), decay(m.Rate, m.Rate/10, done)
			if err := learner.show(ctx, points, order[lo:min(n, lo+blockRows)], width, rate); err != nil {
				return err
			}
		}
	}
	return nil
}

// A learner gives the result of showing rows one at a time, from two matrix
// products for each block of rows. When a neuron w moves a fraction h of the way
// to x, its squared distance from a later row y follows from Stewart's theorem:
//
//	(1-h)|y-w|² + h|y-x|² - h(1-h)|x-w|²
//
// So the neurons themselves need not move until the end of the block.
type learner struct {
	grid    grid
	neurons dense.Matrix
	rows    dense.Matrix // the block
	columns dense.Matrix // the block, transposed
	among   dense.Matrix // squared distances between rows of the block
	squared dense.Matrix // from each neuron to each row
	moves   dense.Matrix // h, for each neuron and row
	drawn   []bool       // whether a neuron has any move
	bell    bell
	shares  []share
}

func newLearner(g grid, neurons dense.Matrix) *learner {
	return &learner{
		grid: g, neurons: neurons, rows: dense.New(blockRows, neurons.Cols), columns: dense.New(neurons.Cols, blockRows),
		among: dense.New(blockRows, blockRows), squared: dense.New(neurons.Rows, blockRows), moves: dense.New(neurons.Rows, blockRows),
		drawn: make([]bool, neurons.Rows),
	}
}

// show trains on up to blockRows rows of points, in order.
func (l *learner) show(ctx context.Context, points *metric.Points, rows []int, width, rate float64) error {
	for t, row := range rows {
		copy(l.rows.Row(t), points.Row(row))
		for k, x := range points.Row(row) {
			l.columns.Data[k*blockRows+t] = x
		}
	}
	clear(l.moves.Data)
	clear(l.drawn)
	dense.SquaredDistances(l.among, l.rows, l.columns)
	dense.SquaredDistances(l.squared, l.neurons, l.columns)
	l.bell.set(l.grid, width, 3)
	for t := range rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		l.shares = l.grid.around(l.shares, l.winner(t), l.bell)
		apart := (*[blockRows]float64)(l.among.Row(t))
		for _, s := range l.shares {
			h, squared := rate*s.weight, (*[blockRows]float64)(l.squared.Data[s.neuron*blockRows:])
			l.moves.Data[s.neuron*blockRows+t], l.drawn[s.neuron] = h, true
			shortcut := (1 - h) * squared[t]
			for later := t + 1; later < blockRows; later++ {
				squared[later] += h * (apart[later] - squared[later] - shortcut)
			}
		}
	}
	l.move()
	return nil
}

func (l *learner) winner(t int) int {
	winner, least := 0, math.Inf(1)
	for i := t; i < len(l.squared.Data); i += blockRows {
		if d := l.squared.Data[i]; d < least {
			winner, least = i, d
		}
	}
	return winner / blockRows
}

// move makes the moves of a block, passing over runs of neurons that have none.
func (l *learner) move() {
	first := 0
	flush := func(end int) {
		if first < end {
			dense.AddProduct(l.neurons.Slice(first, end), l.moves.Slice(first, end), l.rows)
		}
		first = end + 1
	}
	for neuron, drawn := range l.drawn {
		if !drawn {
			flush(neuron)
			continue
		}
		moves, kept := (*[blockRows]float64)(l.moves.Data[neuron*blockRows:]), 1.0
		for t := blockRows - 1; t >= 0; t-- {
			moves[t] *= kept // each move is worn down by the later ones
			kept -= moves[t]
		}
		floats.Scale(kept, l.neurons.Row(neuron))
	}
	flush(l.neurons.Rows)
}
