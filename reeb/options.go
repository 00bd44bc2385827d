package reeb

// An Option adjusts [Heights], [New] or [Repair]. Each ignores those that do not
// concern it.
type Option func(*config)

type config struct {
	workers  int
	progress func(fraction float64)
	bases    []int32
	rows     []int32

	fixedHeights bool
}

func newConfig(opts []Option) config {
	var c config
	for _, opt := range opts {
		if opt != nil {
			opt(&c)
		}
	}
	return c
}

func (c *config) report(fraction float64) {
	if c.progress != nil {
		c.progress(fraction)
	}
}

// WithWorkers uses at most n goroutines. The default, and the meaning of 0, is
// GOMAXPROCS. The result is the same for any n.
func WithWorkers(n int) Option { return func(c *config) { c.workers = n } }

// WithProgress reports the share of the work done, rising to 1. Calls to
// report never overlap.
func WithProgress(report func(fraction float64)) Option {
	return func(c *config) { c.progress = report }
}

// WithBase measures heights from the given vertices, in the components that hold
// them. Where a component holds several, a height is the distance to the nearest.
func WithBase(vertices ...int32) Option { return func(c *config) { c.bases = vertices } }

// WithRows gives the number that each vertex had before the caller renumbered
// them, so that the choice of bases does not depend on the renumbering.
func WithRows(rows []int32) Option { return func(c *config) { c.rows = rows } }

// WithFixedHeights makes [Repair] keep the heights, as suits the caller's own function.
func WithFixedHeights() Option { return func(c *config) { c.fixedHeights = true } }
