package voronoi

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/skeleton/skeleton/view/internal/scene"
)

func holds(cell []scene.Vec, x, y float64) bool {
	for i, a := range cell {
		b := cell[(i+1)%len(cell)]
		if (b[0]-a[0])*(y-a[1])-(b[1]-a[1])*(x-a[0]) < -1e-12 {
			return false
		}
	}
	return len(cell) > 2
}

func TestCellsHoldThePlacesNearestToTheirSites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, site := range map[string]func(i int) scene.Vec{
		"random":       func(int) scene.Vec { return scene.Vec{random.Float64(), random.Float64()} },
		"grid, double": func(i int) scene.Vec { return scene.Vec{float64(i/2%10) / 10, float64(i/20) / 10} },
		"line":         func(int) scene.Vec { return scene.Vec{random.Float64(), 0.5} },
		"one place":    func(int) scene.Vec { return scene.Vec{0.5, 0.5} },
		"circle":       func(i int) scene.Vec { return scene.Vec{0.5 + math.Cos(float64(i))/20, 0.5 + math.Sin(float64(i))/20} },
	} {
		sites := make([]scene.Vec, 200)
		for i := range sites {
			sites[i] = site(i)
		}
		const reach = 0.15
		cells, err := Cells(t.Context(), 0, sites, reach)
		if err != nil {
			t.Fatal(err)
		}
		for range 500 {
			x, y := random.Float64(), random.Float64()
			distance := func(v scene.Vec) float64 { return math.Hypot(v[0]-x, v[1]-y) }
			least := math.Inf(1)
			for _, v := range sites {
				least = min(least, distance(v))
			}
			if least > reach*math.Cos(math.Pi/sides) && least < reach {
				continue // between the polygon and its circle
			}
			for i, v := range sites {
				if want := distance(v) == least && least < reach; holds(cells[i], x, y) != want {
					t.Fatalf("%s: cell %d holds %v, %v: got %v", name, i, x, y, !want)
				}
			}
		}
	}
}
