package metric

import "fmt"

// A Func is a space given by a distance function.
type Func struct {
	n        int
	distance func(i, j int) float64
}

// NewFunc returns the space of n rows measured by distance, which must keep the
// promises of [Space.Distance]. Its values are checked as they are used.
func NewFunc(n int, distance func(i, j int) float64) (*Func, error) {
	if distance == nil {
		return nil, fmt.Errorf("%w: the distance function is nil", ErrOption)
	}
	f := &Func{n, distance}
	if err := Check(f); err != nil {
		return nil, err
	}
	return f, nil
}

// Len returns the number of rows.
func (f *Func) Len() int {
	if f == nil {
		return 0
	}
	return f.n
}

// Distance returns the distance between rows i and j.
func (f *Func) Distance(i, j int) float64 { return f.distance(i, j) }
