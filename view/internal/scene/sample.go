package scene

import "math/rand/v2"

// Sample returns k of the rows below n, or all if there are no more, in rising
// order. They are drawn evenly, and are the same on every run.
func Sample(n, k int) []int32 {
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([]int32, 0, min(n, k))
	for row := 0; row < n && len(rows) < k; row++ {
		if random.IntN(n-row) < k-len(rows) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}
