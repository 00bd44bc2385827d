package principal

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
)

// An elastic is a frame that resists bending, as in both of Kégl's methods. Its
// energy is the mean squared distance of the rows, plus the penalties.
type elastic struct {
	*frame
	joints             []joint
	springs            [][2]int32 // edges that pay for their squared length
	stiffness, tension float64    // the weights of joints and springs

	// With each row held at its foot, the distances are a quadratic in the moves
	// of the vertices, with these coefficients.
	origin dense.Matrix
	pulls  dense.Matrix // each vertex's share of the residuals
	masses [][3]float64 // of each edge, the means of (1-t)², t(1-t) and t²
}

// A joint pays 1+cos γ for the angle γ at centre or, if square, 2cos²γ.
type joint struct {
	a, centre, b int32
	square       bool
}

// settle alternates projecting the rows and moving the vertices, until the fit
// hardly changes. The feet are up to date, before and after.
func (e *elastic) settle(ctx context.Context, workers int, points *metric.Points) error {
	const rounds, tolerance = 30, 0.003
	for range rounds {
		before := e.squared
		e.hold(points)
		if err := e.descend(ctx); err != nil {
			return err
		}
		if err := e.project(ctx, workers, points); err != nil || math.Abs(before-e.squared) <= tolerance*before {
			return err
		}
	}
	return nil
}

// hold sums up the rows at their feet.
func (e *elastic) hold(points *metric.Points) {
	e.origin = dense.View(slices.Clone(e.vertices.Data), e.vertices.Cols)
	e.pulls, e.masses = dense.New(e.vertices.Rows, e.vertices.Cols), make([][3]float64, len(e.edges))
	share := 1 / float64(points.Len())
	for row, at := range e.feet {
		ends, s, t := e.edges[at.edge], 1-at.t, at.t
		a, b, pullA, pullB := e.vertex(ends[0]), e.vertex(ends[1]), e.pulls.Row(int(ends[0])), e.pulls.Row(int(ends[1]))
		for k, x := range points.Row(row) {
			residual := share * (x - a[k] - t*(b[k]-a[k]))
			pullA[k] += s * residual
			pullB[k] += t * residual
		}
		m := &e.masses[at.edge]
		m[0], m[1], m[2] = m[0]+share*s*s, m[1]+share*s*t, m[2]+share*t*t
	}
}

// descend takes steps down the gradient, scaled at each vertex by how firmly it
// is held, and halved until the energy falls.
func (e *elastic) descend(ctx context.Context) error {
	const steps = 24
	rows, cols := e.vertices.Rows, e.vertices.Cols
	gradient, nextGradient, from := dense.New(rows, cols), dense.New(rows, cols), dense.New(rows, cols)
	firmness, energy, stride := e.firmness(), e.energy(gradient), 1.0
	for range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		copy(from.Data, e.vertices.Data)
		for v, firm := range firmness {
			if firm > 0 {
				kernel.AddScaled(e.vertices.Row(v), -stride/firm, gradient.Row(v))
			}
		}
		if next := e.energy(nextGradient); next < energy {
			energy, gradient, nextGradient, stride = next, nextGradient, gradient, 1.2*stride
		} else {
			copy(e.vertices.Data, from.Data)
			stride /= 2
		}
	}
	return nil
}

// firmness estimates the energy's second derivative at each vertex.
func (e *elastic) firmness() []float64 {
	firmness := make([]float64, e.vertices.Rows)
	for i, ends := range e.edges {
		firmness[ends[0]] += 2 * (e.masses[i][0] + e.masses[i][1])
		firmness[ends[1]] += 2 * (e.masses[i][2] + e.masses[i][1])
	}
	for _, ends := range e.springs {
		firmness[ends[0]] += 2 * e.tension
		firmness[ends[1]] += 2 * e.tension
	}
	for _, j := range e.joints {
		if a, b := e.distance(j.a, j.centre), e.distance(j.b, j.centre); a > 0 && b > 0 {
			firmness[j.a] += 2 * e.stiffness / (a * a)
			firmness[j.b] += 2 * e.stiffness / (b * b)
			firmness[j.centre] += 2 * e.stiffness * (1/a + 1/b) * (1/a + 1/b)
		}
	}
	return firmness
}

// energy returns the energy, with the rows held, and fills in its gradient.
func (e *elastic) energy(gradient dense.Matrix) float64 {
	energy := e.squared
	for i, pull := range e.pulls.Data {
		energy -= 2 * pull * (e.vertices.Data[i] - e.origin.Data[i])
		gradient.Data[i] = -2 * pull
	}
	dim := gradient.Cols
	for i, ends := range e.edges {
		m := e.masses[i]
		for k := range dim {
			u, v := int(ends[0])*dim+k, int(ends[1])*dim+k
			a, b := e.vertices.Data[u]-e.origin.Data[u], e.vertices.Data[v]-e.origin.Data[v]
			energy += m[0]*a*a + 2*m[1]*a*b + m[2]*b*b
			gradient.Data[u] += 2 * (m[0]*a + m[1]*b)
			gradient.Data[v] += 2 * (m[1]*a + m[2]*b)
		}
	}
	for _, ends := range e.springs {
		for k := range dim {
			u, v := int(ends[0])*dim+k, int(ends[1])*dim+k
			gap := e.vertices.Data[u] - e.vertices.Data[v]
			energy += e.tension * gap * gap
			gradient.Data[u] += 2 * e.tension * gap
			gradient.Data[v] -= 2 * e.tension * gap
		}
	}
	for _, j := range e.joints {
		energy += e.bend(j, gradient)
	}
	return energy
}

// bend returns the penalty of a joint, and adds to the gradient.
func (e *elastic) bend(j joint, gradient dense.Matrix) float64 {
	lengthA, lengthB := e.distance(j.a, j.centre), e.distance(j.b, j.centre)
	if lengthA == 0 || lengthB == 0 {
		return 0
	}
	cos := e.cosine(j.a, j.centre, j.b)
	penalty, slope := 1+cos, e.stiffness
	if j.square {
		penalty, slope = 2*cos*cos, 4*cos*e.stiffness
	}
	a, b := e.vertex(j.a), e.vertex(j.b)
	for k, c := range e.vertex(j.centre) {
		u, v := (a[k]-c)/lengthA, (b[k]-c)/lengthB
		towardA, towardB := slope*(v-cos*u)/lengthA, slope*(u-cos*v)/lengthB
		gradient.Row(int(j.a))[k] += towardA
		gradient.Row(int(j.b))[k] += towardB
		gradient.Row(int(j.centre))[k] -= towardA + towardB
	}
	return e.stiffness * penalty
}
