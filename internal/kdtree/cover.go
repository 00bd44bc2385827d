package kdtree

import "math"

// A Cover tracks the distance from every row of a tree to the nearest of a
// growing set of them, touching only the leaves that a new member can change.
type Cover struct {
	tree *Tree
	gaps []float64 // by position
	// worst gives, for each node, the position with the widest gap.
	worst []int32
}

// NewCover returns a cover with no members.
func (t *Tree) NewCover() *Cover {
	c := &Cover{t, make([]float64, len(t.rows)), make([]int32, len(t.nodes))}
	for i := range c.gaps {
		c.gaps[i] = math.Inf(1)
	}
	for id := range t.nodes {
		c.worst[id] = t.nodes[id].lo
	}
	return c
}

// Add makes row a member. It returns the row that is now furthest from every
// member, the lowest of equals, and how far that is.
func (c *Cover) Add(row int32) (furthest int32, gap float64) {
	c.update(0, c.tree.point(row))
	return c.tree.rows[c.worst[0]], c.gaps[c.worst[0]]
}

func (c *Cover) update(id int, member []float64) {
	t, n := c.tree, &c.tree.nodes[id]
	widest := c.gaps[c.worst[id]]
	if widest == 0 || !t.reaches(member, widest, id) {
		return
	}
	if !n.isLeaf() {
		c.update(id+1, member)
		c.update(int(n.right), member)
		c.worst[id] = c.wider(c.worst[id+1], c.worst[n.right])
		return
	}
	t.scan(member, n.lo, n.hi, &widest, func(position int32, distance float64) {
		c.gaps[position] = min(c.gaps[position], distance)
	})
	worst := n.lo
	for position := n.lo + 1; position < n.hi; position++ {
		worst = c.wider(worst, position)
	}
	c.worst[id] = worst
}

func (c *Cover) wider(a, b int32) int32 {
	if c.gaps[b] > c.gaps[a] || c.gaps[b] == c.gaps[a] && c.tree.rows[b] < c.tree.rows[a] {
		return b
	}
	return a
}
