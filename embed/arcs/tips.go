package arcs

// No tip stops more than this many widths short of its furthest point.
const tipSlack = 2.0

// placeTips moves each tip along its curve to where the data ends.
func (d *Drawing) placeTips(s *survey) {
	for i, a := range d.arcs {
		if !a.ends[0].isTip() && !a.ends[1].isTip() || a.age > setRounds {
			continue
		}
		along := make([]float64, len(a.knots))
		for j := range a.knots[1:] {
			along[j+1] = along[j] + distance(a.knots[j].at, a.knots[j+1].at)
		}
		var growth [2]float64
		for end, n := range a.ends {
			if n.isTip() {
				growth[end] = arm{a, end}.growth(along, s.feet[i])
			}
		}
		for end, by := range growth {
			arm{a, end}.grow(by)
		}
	}
}

// growth returns how far beyond the tip the data ends. Points spread evenly
// along a stretch have their mean at its middle, however they are blurred, so
// the end is twice as far along the last stretch as their mean.
func (a arm) growth(along []float64, feet []foot) float64 {
	tip, length := a.knot(0), along[len(along)-1]
	stretch := min(2*tip.zone(), 0.6*length)
	var count, sum, furthest float64
	ahead := 0.0 // the furthest near the axis
	for _, f := range feet {
		depth := along[f.knot] + f.t*(along[f.knot+1]-along[f.knot])
		if a.end == 1 {
			depth = length - depth
		}
		if depth < stretch {
			reach := stretch - depth + f.overshoot
			count, sum, furthest = count+1, sum+reach, max(furthest, reach)
			if 4*f.squared < tip.width*tip.width {
				ahead = max(ahead, reach)
			}
		}
	}
	if count == 0 {
		return -stretch
	}
	// An oblique end reaches further at its rim than where the curve leaves it.
	if tip.isBody() && ahead > 0 {
		furthest = ahead
	}
	return max(furthest-tipSlack*tip.width, min(2*sum/count, furthest)) - stretch
}

// grow lengthens the arm at its tip or, by a negative amount, shortens it.
func (a arm) grow(by float64) {
	tip := *a.knot(0)
	switch {
	case by > 0:
		tip.at = shifted(tip.at, by, direction(a.along(max(tip.step(), by)), tip.at))
		if by > tip.step()/2 {
			a.replace(0, tip)
		}
	case by < 0:
		by = min(-by, 0.9*a.length())
		tip.at = a.along(by)
		passed := 1
		for ; passed < len(a.knots)-1; passed++ {
			if by -= distance(a.knot(passed-1).at, a.knot(passed).at); by < 0 {
				break
			}
		}
		a.replace(passed, tip)
	default:
		return
	}
	a.near().moveTo(tip.at)
}
