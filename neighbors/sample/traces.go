package sample

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
)

// A Resampler puts points at even steps along ordered traces, such as the trips
// of a vehicle. That fills in the way between distant fixes, and removes the
// clumps where it stood still. Its zero value works.
type Resampler struct {
	// Step is the distance between points. The default is the median length of a
	// leg, from one row of a trace to the next, weighted by that length.
	Step float64
	// Gap is the longest leg that is filled in; after a longer one, the trace
	// starts afresh. The default is five times that median.
	Gap float64
	// MemoryLimit is the most bytes that the result may take; 0 means
	// metric.DefaultMemoryLimit.
	MemoryLimit int64
}

// Resampled points lie along traces, each trace in order.
type Resampled struct {
	// Points has the metric of the input.
	Points *metric.Points
	// Rows is the row of the input that is nearest along its trace to each point.
	Rows []int32
	// Step and Gap are the values used.
	Step, Gap float64
}

// Resample follows the traces through points. The rows with the same number in
// traces make up one trace, in the order given, though others may come between
// them. If traces is nil, all rows are one.
func (r Resampler) Resample(ctx context.Context, points *metric.Points, traces []int32) (*Resampled, error) {
	if err := cmp.Or(metric.Check(points), limit.NotNegative("Step", r.Step), limit.NotNegative("Gap", r.Gap), limit.NotNegative("MemoryLimit", r.MemoryLimit)); err != nil {
		return nil, err
	}
	if traces == nil {
		traces = make([]int32, points.Len())
	}
	if len(traces) != points.Len() {
		return nil, fmt.Errorf("%w: %d numbers of traces for %d rows; give one for each", metric.ErrShape, len(traces), points.Len())
	}
	order, legs := traceLegs(points, traces)
	typical := typicalLeg(legs)
	out := &Resampled{Step: cmp.Or(r.Step, typical, 1), Gap: cmp.Or(r.Gap, 5*typical)}
	count := 0.0
	for _, leg := range legs {
		if leg > out.Gap {
			leg = out.Step
		}
		count += leg / out.Step
	}
	if err := limit.Table(count, float64(points.Dim())+0.5, cmp.Or(r.MemoryLimit, metric.DefaultMemoryLimit), "make Step longer"); err != nil {
		return nil, err
	}
	data, place, cartesian := make([]float64, 0, int(count+1)*points.Dim()), []float64(nil), points.Cartesian()
	ahead := 0.0 // from the start of the leg to the next point
	for i, row := range order {
		if legs[i] > out.Gap {
			data, out.Rows, ahead = append(data, points.Row(int(row))...), append(out.Rows, row), out.Step
			continue
		}
		from, to := cartesian.Row(int(order[i-1])), cartesian.Row(int(row))
		for ; ahead <= legs[i]; ahead += out.Step {
			if len(out.Rows)%4096 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			t := ahead / legs[i]
			place = place[:0]
			for k := range from {
				place = append(place, from[k]+t*(to[k]-from[k]))
			}
			data, out.Rows = points.Metric().AppendCoordinates(data, place), append(out.Rows, order[i-1+int(t+0.5)])
		}
		ahead -= legs[i]
	}
	flat, err := metric.NewFlat(data, points.Dim())
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if out.Points, err = flat.WithMetric(points.Metric()); err != nil {
		return nil, err
	}
	return out, nil
}

// traceLegs orders the rows by trace, and measures the leg that leads to each.
// That of a trace's first row is infinite.
func traceLegs(points *metric.Points, traces []int32) (order []int32, legs []float64) {
	order, legs = make([]int32, len(traces)), make([]float64, len(traces))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(traces[a], traces[b]), cmp.Compare(a, b)) })
	for i, row := range order {
		if legs[i] = math.Inf(1); i > 0 && traces[row] == traces[order[i-1]] {
			legs[i] = points.Distance(int(row), int(order[i-1]))
		}
	}
	return order, legs
}

// typicalLeg returns the median leg by length, on which long stops have no
// effect. Nor do a few jumps, as the longest twentieth of the legs is left out.
func typicalLeg(legs []float64) float64 {
	sorted := quantile.Sorted(slices.DeleteFunc(slices.Clone(legs), func(leg float64) bool { return leg == 0 || math.IsInf(leg, 1) }))
	sorted = sorted[:len(sorted)-len(sorted)/20]
	half := 0.0
	for _, leg := range sorted {
		half += leg / 2
	}
	for _, leg := range sorted {
		if half -= leg; half <= 0 {
			return leg
		}
	}
	return 0
}
