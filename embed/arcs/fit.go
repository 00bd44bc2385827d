package arcs

import (
	"context"
	"math"
	"slices"
)

const (
	// Curves are near their places after doubtfulRounds, and stay put after setRounds.
	doubtfulRounds, setRounds, mostRounds = 3, 6, 12
	// Knots lie this many widths apart, or this many spacings where the data is thin.
	knotWidths, knotSpacings = 0.6, 0.6
)

// Fit centres the curves in the points and prunes them. Each round assigns the
// points to their nearest curves and refits curves, tips and junctions to them.
func (d *Drawing) Fit(ctx context.Context, p Pruning) error {
	if d.isEmpty() {
		return nil
	}
	d.fitted, d.intrinsic = true, false
	d.startInside()
	for round, settled := 0, 0; ; round++ {
		survey, middles, err := d.refit(ctx)
		if err != nil {
			return err
		}
		if p.Mend && !d.sample.Lattice && doubtfulRounds-1 <= round && round <= doubtfulRounds+1 && d.cutContacts(ctx, survey) {
			d.sweepUp()
			settled = 0
			continue
		}
		d.placeTips(survey)
		if settled++; round == mostRounds || settled > 2 {
			return ctx.Err()
		}
		// While curves are still moving into place, only what is clearly noise goes.
		doubt := 1 + 0.4*float64(max(0, doubtfulRounds-round))
		for _, n := range untilDone(ctx, d.nodes) {
			if !slices.ContainsFunc(n.arms, arm.isSet) {
				n.placeJunction(middles[n], doubt)
			}
		}
		if p.Mend && round >= doubtfulRounds-1 && !d.sample.Lattice {
			closed, err := d.closeGaps(ctx)
			if err != nil {
				return err
			}
			if closed {
				settled = 0
			}
		}
		if round > 0 && d.prune(ctx, Pruning{Detail: p.Detail * doubt, Length: p.Length, Span: p.Span}) || doubt > 1 {
			settled = 0
		}
	}
}

// refit surveys the points and centres the curves that are not set. It also returns
// the middle of the points around each junction.
func (d *Drawing) refit(ctx context.Context) (*survey, map[*node][]float64, error) {
	err := d.eachArc(ctx, func(_ int, a *arc) {
		if !a.isSet() {
			a.straighten()
			a.unfold()
			a.resample()
		}
	})
	if err != nil {
		return nil, nil, err
	}
	survey, err := d.survey(ctx)
	if err != nil {
		return nil, nil, err
	}
	middles := d.middles(ctx, survey)
	return survey, middles, d.eachArc(ctx, func(i int, a *arc) {
		if !a.isSet() {
			a.centre(survey.sums[i])
		}
		a.age++
	})
}

// isSet reports whether a has had its rounds. Given more, a curve in a thick body
// would creep towards its corners.
func (a *arc) isSet() bool { return a.age >= setRounds }

// startInside moves each junction from its critical vertex, which lies on the
// surface of the data, to the middle of the level sets around it.
func (d *Drawing) startInside() {
	// The width of a filled stroke in the plane, or else of a hollow tube, over its radius.
	perRadius := 1.6
	if dim := d.points.Dim(); dim > 2 {
		perRadius = math.Sqrt(2 / float64(dim-1))
	}
	for _, a := range d.arcs {
		for i := range a.knots {
			k := &a.knots[i]
			// A slab's own thickness is no part of its girth.
			thickness := slabSteps * k.spacing
			k.girth = perRadius * math.Sqrt(max(0, k.radius*k.radius-thickness*thickness/12))
			k.members, k.width = nil, k.girth
		}
	}
	for _, n := range d.nodes {
		if len(n.arms) < 2 {
			continue
		}
		at, count := n.at, 1.0
		for _, a := range n.arms {
			next := a.knot(1)
			count += next.count
			at = between(at, next.at, next.count/count)
		}
		n.moveTo(at)
		n.tether()
	}
}

func (k *knot) step() float64 { return max(knotWidths*k.bodyWidth(), knotSpacings*k.spacing) }

// straighten drops the inner knots that are nearest to no point, and whose
// neighbours are not either.
func (a *arc) straighten() {
	inner := slices.DeleteFunc(a.knots[1:len(a.knots)-1], func(k knot) bool { return k.adrift })
	a.knots = append(a.knots[:len(inner)+1], a.knots[len(a.knots)-1])
}

// unfold cuts off the places where a doubles back inside its own width. They
// are what is left of a stub, or of a base point.
func (a *arc) unfold() {
	const reach, detour, foldWidths = 12, 3.0, 1.5
	knots := a.knots[:0]
	for i := 0; i < len(a.knots); i++ {
		from, along := a.knots[i], 0.0
		knots = append(knots, from)
		for j, end := i+1, min(i+reach, len(a.knots)); j < end && !(a.ends[0] == a.ends[1] && len(a.knots) < 3*reach); j++ {
			along += distance(a.knots[j-1].at, a.knots[j].at)
			if direct := distance(from.at, a.knots[j].at); along > detour*direct && direct < foldWidths*from.width {
				i = j - 1
			}
		}
	}
	a.knots = knots
}

// resample spaces the knots of a by their step.
func (a *arc) resample() {
	steps := make([]float64, len(a.knots)) // from the start to each knot
	for i := range a.knots[1:] {
		from, to := &a.knots[i], &a.knots[i+1]
		steps[i+1] = steps[i]
		if step := (from.step() + to.step()) / 2; step > 0 {
			steps[i+1] += min(distance(from.at, to.at)/step, 16)
		}
	}
	total := steps[len(steps)-1]
	count := max(3, int(math.Round(total)))
	if a.ends[0] == a.ends[1] {
		count = max(8, count)
	}
	knots := append(make([]knot, 0, count+1), a.knots[0])
	for i, j := 1, 0; i < count; i++ {
		s := total * float64(i) / float64(count)
		for steps[j+1] < s {
			j++
		}
		k := a.knots[j]
		if steps[j+1] > steps[j] {
			k.at = between(k.at, a.knots[j+1].at, (s-steps[j])/(steps[j+1]-steps[j]))
		}
		knots = append(knots, k)
	}
	a.knots = append(knots, a.knots[len(a.knots)-1])
}
