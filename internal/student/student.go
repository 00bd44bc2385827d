// Package student sums the forces of t-SNE, whose similarity at distance d is
// w = 1/(1+d²). It works in float32, which errs far less than a tree of cells does.
//
// Each loop has a portable version and an AVX2 one, as in package kernel.
package student

//go:generate go run -C ../kernel/gen ./student -out ../../student/avx2_amd64.s -stubs ../../student/avx2_amd64.go -pkg student

// Narrow and Wide are coordinates, padded with zeros, and last a mass.
type (
	Narrow = [4]float32
	Wide   = [8]float32
)

// A Place is a point of either size.
type Place interface{ Narrow | Wide }

// A Pull is how strongly a row attracts.
type Pull struct {
	Row    int32
	Chance float32
}

const lanes = 8

// A block has a vector for each entry of a place.
type block = [len(Wide{})][lanes]float32

// Repel sets each force to Σ mass·w²·(target - source), with Σ mass·w as its last
// entry. There is at least one source, and only dim axes are in use.
func Repel[P Place](forces, targets, sources []P, dim int) {
	if !useAVX2 {
		repel(forces, targets, sources)
		return
	}
	var zero P
	loop, last := repel7AVX2, len(zero)-1
	switch {
	case len(zero) == len(Wide{}):
		dim = last
	case dim == 3:
		loop = repel3AVX2
	default:
		loop, dim = repel2AVX2, 2
	}
	var sums, columns block
	for lo := 0; lo < len(targets); lo += lanes {
		some := targets[lo:min(len(targets), lo+lanes)]
		for lane := range some {
			for axis := range dim {
				columns[axis][lane] = some[lane][axis]
			}
		}
		loop(&sums, &columns, &sources[0][0], len(sources))
		for lane := range some {
			var force P
			for axis := range dim {
				force[axis] = -sums[axis][lane]
			}
			force[last] = sums[dim][lane]
			forces[lo+lane] = force
		}
	}
}

func repel[P Place](forces, targets, sources []P) {
	for i, t := range targets {
		var force P
		var x, y, z, total float32
		for j := range sources {
			s := &sources[j]
			dx, dy, dz := t[0]-(*s)[0], t[1]-(*s)[1], t[2]-(*s)[2]
			w := 1 / (1 + dx*dx + dy*dy + dz*dz + beyondThree(&t, s))
			share := (*s)[len(t)-1] * w
			push := share * w
			x, y, z, total = x+push*dx, y+push*dy, z+push*dz, total+share
			for axis := 3; axis < len(t)-1; axis++ {
				force[axis] += push * (t[axis] - (*s)[axis])
			}
		}
		force[0], force[1], force[2], force[len(t)-1] = x, y, z, total
		forces[i] = force
	}
}

// beyondThree is the squared distance along the axes that only a Wide has.
func beyondThree[P Place](a, b *P) (sum float32) {
	for axis := 3; axis < len(*a)-1; axis++ {
		d := (*a)[axis] - (*b)[axis]
		sum += d * d
	}
	return sum
}

// Attract returns Σ chance·w·(places[i] - places[row]). Nothing checks that the
// rows of pulls are in range.
func Attract[P Place](places []P, i int, pulls []Pull) P {
	whole := len(pulls) / lanes
	if !useAVX2 || len(places[i]) != len(Narrow{}) || whole == 0 {
		return attract(places, i, pulls)
	}
	var sums block
	attractAVX2(&sums, &places[i][0], &places[0][0], &pulls[0].Row, whole)
	force := attract(places, i, pulls[whole*lanes:])
	for axis := range 3 {
		v := &sums[axis]
		force[axis] -= ((v[0] + v[1]) + (v[2] + v[3])) + ((v[4] + v[5]) + (v[6] + v[7]))
	}
	return force
}

func attract[P Place](places []P, i int, pulls []Pull) (force P) {
	var x, y, z float32
	t := places[i]
	for _, p := range pulls {
		s := &places[p.Row]
		dx, dy, dz := t[0]-(*s)[0], t[1]-(*s)[1], t[2]-(*s)[2]
		pull := p.Chance / (1 + dx*dx + dy*dy + dz*dz + beyondThree(&t, s))
		x, y, z = x+pull*dx, y+pull*dy, z+pull*dz
		for axis := 3; axis < len(t)-1; axis++ {
			force[axis] += pull * (t[axis] - (*s)[axis])
		}
	}
	force[0], force[1], force[2] = x, y, z
	return force
}
