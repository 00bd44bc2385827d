package heap

import "math"

// Before reports whether row i at distance d ranks ahead of row j at distance e.
// Every search breaks ties this way.
func Before(d float64, i int32, e float64, j int32) bool { return d < e || d == e && i < j }

// A Best keeps the nearest rows that it is offered, in the caller's storage. The
// furthest of them is at position 0 until Sort is called.
type Best struct {
	Rows      []int32
	Distances []float64
}

// NewBest returns a Best with n vacant places.
func NewBest(n int) Best {
	b := Best{make([]int32, n), make([]float64, n)}
	b.Reset()
	return b
}

// Reset makes every place vacant, at distance +Inf.
func (b Best) Reset() {
	for i := range b.Rows {
		b.Rows[i], b.Distances[i] = math.MaxInt32, math.Inf(1)
	}
}

// Admits reports whether row ranks ahead of the furthest row held.
func (b Best) Admits(row int32, distance float64) bool {
	return Before(distance, row, b.Distances[0], b.Rows[0])
}

// Offer puts row in place of the furthest row held, if it ranks ahead of it.
func (b Best) Offer(row int32, distance float64) {
	if b.Admits(row, distance) {
		sink(b.Rows, b.Distances, row, distance)
	}
}

// Sort puts the rows in rising order. No more may be offered afterwards.
func (b Best) Sort() {
	for last := len(b.Rows) - 1; last > 0; last-- {
		row, distance := b.Rows[last], b.Distances[last]
		b.Rows[last], b.Distances[last] = b.Rows[0], b.Distances[0]
		sink(b.Rows[:last], b.Distances, row, distance)
	}
}

// sink replaces the top of a heap.
func sink(rows []int32, distances []float64, row int32, distance float64) {
	distances = distances[:len(rows)]
	hole := 0
	for child := 1; child < len(rows); child = 2*hole + 1 {
		if right := child + 1; right < len(rows) {
			further := 0 // set without a branch, which would be a coin toss
			if distances[right] > distances[child] {
				further = 1
			}
			if distances[right] == distances[child] && rows[right] > rows[child] {
				further = 1
			}
			child += further
		}
		if !Before(distance, row, distances[child], rows[child]) {
			break
		}
		rows[hole], distances[hole], hole = rows[child], distances[child], child
	}
	rows[hole], distances[hole] = row, distance
}
