package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/som"
)

// methodFlags tune the embedding methods. Zero leaves the choice to the method.
type methodFlags struct {
	K          int     `group:"Method" xor:"neighbors" placeholder:"N" help:"Join each row to its N nearest, in a method that builds a neighbour graph."`
	Radius     float64 `group:"Method" xor:"neighbors" placeholder:"R" help:"Join the rows that are at most R apart, instead."`
	Geodesic   bool    `group:"Method" help:"Measure along the neighbour graph, in a method that uses distances."`
	Perplexity float64 `group:"Method" placeholder:"P" help:"The size of a neighbourhood in sne, tsne and nerv."`
	Lambda     float64 `group:"Method" placeholder:"X" help:"The balance between tears and false neighbours in local-mds and nerv."`
	Landmarks  int     `group:"Method" placeholder:"N" help:"How many rows the others are placed from."`
	Iterations int     `group:"Method" placeholder:"N" help:"The most steps or epochs."`
}

// A tuning hands flags to a method, and notes which it took.
type tuning struct {
	embed.Settings
	flags methodFlags
	taken map[string]bool
}

func take[T any](t tuning, name string, value T) T {
	t.taken[name] = true
	return value
}

func (t tuning) perplexity() float64 { return take(t, "--perplexity", t.flags.Perplexity) }
func (t tuning) lambda() float64     { return take(t, "--lambda", t.flags.Lambda) }
func (t tuning) landmarks() int      { return take(t, "--landmarks", t.flags.Landmarks) }
func (t tuning) iterations() int     { return take(t, "--iterations", t.flags.Iterations) }

func (t tuning) graph() embed.Neighborhood {
	return embed.Neighborhood{K: take(t, "--k", t.flags.K), Radius: take(t, "--radius", t.flags.Radius)}
}

func (t tuning) geodesic() *embed.Neighborhood {
	if !take(t, "--geodesic", t.flags.Geodesic) {
		return nil
	}
	return new(t.graph())
}

var methods = map[string]func(t tuning) embed.Method{
	"pca": func(t tuning) embed.Method { return embed.PCA{Settings: t.Settings, MaxIterations: t.iterations()} },
	"mds": func(t tuning) embed.Method {
		return embed.MDS{Settings: t.Settings, Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"smacof": func(t tuning) embed.Method {
		return embed.SMACOF{Settings: t.Settings, MaxIterations: t.iterations(), Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"sammon": func(t tuning) embed.Method {
		return embed.Sammon{Settings: t.Settings, MaxIterations: t.iterations(), Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"cca": func(t tuning) embed.Method {
		return embed.CCA{Settings: t.Settings, Epochs: t.iterations(), Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"cda": func(t tuning) embed.Method {
		return embed.CDA{Settings: t.Settings, Neighborhood: t.graph(), Epochs: t.iterations(), Landmarks: t.landmarks()}
	},
	"local-mds": func(t tuning) embed.Method {
		return embed.LocalMDS{Settings: t.Settings, Lambda: t.lambda(), Epochs: t.iterations(), Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"isomap": func(t tuning) embed.Method {
		return embed.Isomap{Settings: t.Settings, Neighborhood: t.graph(), Landmarks: t.landmarks()}
	},
	"eigenmaps": func(t tuning) embed.Method { return embed.Eigenmaps{Settings: t.Settings, Neighborhood: t.graph()} },
	"mvu": func(t tuning) embed.Method {
		return embed.MVU{Settings: t.Settings, Neighborhood: t.graph(), MaxIterations: t.iterations(), Landmarks: t.landmarks()}
	},
	"sne": func(t tuning) embed.Method {
		return embed.SNE{Settings: t.Settings, Perplexity: t.perplexity(), MaxIterations: t.iterations(), Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"tsne": func(t tuning) embed.Method {
		return embed.TSNE{Settings: t.Settings, Perplexity: t.perplexity(), MaxIterations: t.iterations()}
	},
	"nerv": func(t tuning) embed.Method {
		return embed.NeRV{Settings: t.Settings, Lambda: t.lambda(), Perplexity: t.perplexity(), MaxIterations: t.iterations(), Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"som": func(t tuning) embed.Method { return som.SOM{Settings: t.Settings, Epochs: t.iterations()} },
	"xom": func(t tuning) embed.Method {
		return som.XOM{Settings: t.Settings, Epochs: t.iterations(), Landmarks: t.landmarks()}
	},
	"ne-xom": func(t tuning) embed.Method {
		return som.NEXOM{Settings: t.Settings, Epochs: t.iterations(), Landmarks: t.landmarks()}
	},
}

func methodNames() []string { return slices.Sorted(maps.Keys(methods)) }

// method returns the method of a name, and the flags given that it has no use for.
func (f methodFlags) method(name string, settings embed.Settings) (m embed.Method, unused []string, err error) {
	build, ok := methods[strings.ToLower(name)]
	if !ok {
		return nil, nil, usagef("the method %q is not one of %s", name, strings.Join(methodNames(), ", "))
	}
	if settings.Dim < 1 {
		return nil, nil, usagef("--dim must be 1 or more")
	}
	t := tuning{settings, f, map[string]bool{}}
	m = build(t)
	for flag, given := range map[string]bool{
		"--k": f.K != 0, "--radius": f.Radius != 0, "--geodesic": f.Geodesic, "--perplexity": f.Perplexity != 0,
		"--lambda": f.Lambda != 0, "--landmarks": f.Landmarks != 0, "--iterations": f.Iterations != 0,
	} {
		if given && !t.taken[flag] {
			unused = append(unused, flag)
		}
	}
	slices.Sort(unused)
	return m, unused, nil
}

func (f *inputFlags) settings(dim int, seed uint64, bar *progress) embed.Settings {
	return embed.Settings{Dim: dim, Seed: seed, Workers: f.Workers, MemoryLimit: int64(f.MemoryLimit), Progress: bar.of("embedding")}
}
