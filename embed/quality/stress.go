package quality

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/metric"
)

// A Fit compares output distances d with input distances D over all pairs.
type Fit struct {
	// Stress is √(Σ(d-D)² / ΣD²): 0 if every distance is kept. If the input has
	// no extent it is 0, or 1 if the output has some.
	Stress float64 `json:"stress"`
	// Scale is the factor on d that makes the stress least, and ScaledStress that
	// least value. Use it for methods whose output has no unit, such as t-SNE.
	Scale        float64 `json:"scale"`
	ScaledStress float64 `json:"scaled_stress"`
	// RetainedVariance is Σd² / ΣD², which for coordinates is the variance of the
	// output over that of the input. It means most for a projection, such as PCA;
	// unfolding takes it past 1.
	RetainedVariance float64 `json:"retained_variance"`
}

// Stress compares all distances.
func Stress(ctx context.Context, input, output metric.Space, opts ...Option) (Fit, error) {
	c, err := compare(input, output, opts)
	if err != nil {
		return Fit{}, err
	}
	rows := c.rows()
	t := make(stressTally, len(rows))
	if err := c.sweep(ctx, rows, t); err != nil {
		return Fit{}, err
	}
	return t.result(), nil
}

// A stressTally has the moments of each row judged.
type stressTally []moments

func (t stressTally) add(_, i int, in, out []float64) {
	var m moments
	for j, squared := range in {
		m = m.with(math.Sqrt(squared), math.Sqrt(out[j]))
	}
	t[i] = m
}

func (t stressTally) result() Fit {
	var total moments
	for _, m := range t {
		total = moments{total.in + m.in, total.out + m.out, total.cross + m.cross, total.misfit + m.misfit}
	}
	return total.fit()
}

// moments are ΣD², Σd², ΣDd and Σ(d-D)².
type moments struct{ in, out, cross, misfit float64 }

func (m moments) with(in, out float64) moments {
	return moments{m.in + in*in, m.out + out*out, m.cross + in*out, m.misfit + (out-in)*(out-in)}
}

func (m moments) fit() Fit {
	if m.in == 0 && m.out == 0 {
		return Fit{Scale: 1, RetainedVariance: 1}
	} else if m.in == 0 {
		return Fit{Stress: 1, RetainedVariance: 1}
	}
	scale := ratio(m.cross, m.out)
	return Fit{math.Sqrt(m.misfit / m.in), scale, math.Sqrt(max(0, 1-scale*m.cross/m.in)), m.out / m.in}
}
