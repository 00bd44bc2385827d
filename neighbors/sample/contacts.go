package sample

import (
	"context"

	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// Two neighbours in one body share about half of their other neighbours,
	// and seldom under a quarter. An edge between two bodies that nearly touch
	// shares at most contactShare.
	contactShare = 0.15
	// That tells nothing unless the point's other edges share at least bodyShare,
	// which they do not in noise of many dimensions.
	bodyShare = 0.45
)

// dropContacts unlists the neighbours that lie across a gap, in another body.
func (c *cloud) dropContacts(ctx context.Context, lists *neighbors.Lists) error {
	k := float64(lists.K)
	marks := make([][]int32, parallel.Workers(c.workers))
	return parallel.For(ctx, c.workers, lists.Len(), 1024, func(worker, lo, hi int) {
		if marks[worker] == nil {
			marks[worker] = make([]int32, lists.Len())
		}
		listedBy, shared := marks[worker], make([]int, lists.K)
		for i := lo; i < hi; i++ {
			near, _ := lists.Row(i)
			for _, j := range near {
				listedBy[j] = int32(i + 1)
			}
			total := 0
			for e, j := range near {
				theirs, _ := c.lists.Row(int(j))
				count := 0
				for _, m := range theirs[:lists.K] {
					if listedBy[m] == int32(i+1) {
						count++
					}
				}
				shared[e], total = count, total+count
			}
			for e, count := range shared {
				if float64(count) <= contactShare*k && float64(total) >= bodyShare*k*k {
					near[e] = -1
				}
			}
		}
	})
}
