package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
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
	name  string
	flags methodFlags
	edges *neighbors.Graph // the input, if it is a graph
	taken map[string]bool
}

// tune returns the tuning for the method of a name.
func (f methodFlags) tune(name string, dim int, seed uint64, settings embed.Settings) (tuning, error) {
	settings.Dim, settings.Seed = dim, seed
	t := tuning{Settings: settings, name: strings.ToLower(name), flags: f, taken: map[string]bool{}}
	if methods[t.name] == nil {
		return t, usagef("the method %q is not one of %s", name, strings.Join(methodNames(), ", "))
	}
	if settings.Dim < 1 {
		return t, usagef("--dim must be 1 or more")
	}
	return t, nil
}

func (t tuning) method() embed.Method { return methods[t.name](t) }

// embed runs the method on in. The distances in a graph are its shortest paths.
func (t tuning) embed(ctx context.Context, in *format.Input) (*embed.Result, error) {
	t.edges = in.Graph
	method := t.method()
	if in.Graph == nil {
		return method.Embed(ctx, in.Space())
	}
	var space metric.Space
	var err error
	if t.taken[edgesTaken] {
		space, err = vertexRows(in.Graph)
	} else if space, err = shortestPaths(ctx, in.Graph, t.Settings); errors.Is(err, errPieces) {
		err = fmt.Errorf("%w, and %s needs a distance between every two nodes; use a method such as mds, smacof or nerv, which embeds each alone", err, t.name)
	}
	if err != nil {
		return nil, err
	}
	return method.Embed(ctx, space)
}

// edgesTaken is noted, like a flag, by a method that takes the input's own graph.
const edgesTaken = "edges"

func take[T any](t tuning, name string, value T) T {
	t.taken[name] = true
	return value
}

func (t tuning) perplexity() float64 { return take(t, "--perplexity", t.flags.Perplexity) }
func (t tuning) lambda() float64     { return take(t, "--lambda", t.flags.Lambda) }
func (t tuning) landmarks() int      { return take(t, "--landmarks", t.flags.Landmarks) }
func (t tuning) iterations() int     { return take(t, "--iterations", t.flags.Iterations) }

func (t tuning) graph() embed.Neighborhood {
	if t.edges != nil {
		return embed.Neighborhood{Graph: take(t, edgesTaken, t.edges)}
	}
	return embed.Neighborhood{K: take(t, "--k", t.flags.K), Radius: take(t, "--radius", t.flags.Radius)}
}

func (t tuning) geodesic() *embed.Neighborhood {
	if !take(t, "--geodesic", t.flags.Geodesic) && t.edges == nil {
		return nil
	}
	return new(t.graph())
}

// unused returns the flags given that the method had no use for.
func (t tuning) unused() (unused []string) {
	f := t.flags
	for flag, given := range map[string]bool{
		"--k": f.K != 0, "--radius": f.Radius != 0, "--geodesic": f.Geodesic, "--perplexity": f.Perplexity != 0,
		"--lambda": f.Lambda != 0, "--landmarks": f.Landmarks != 0, "--iterations": f.Iterations != 0,
	} {
		if given && !t.taken[flag] {
			unused = append(unused, flag)
		}
	}
	slices.Sort(unused)
	return unused
}

// settings says how one stage of work is to run.
func (f *inputFlags) settings(stage string, bar *progress) embed.Settings {
	return embed.Settings{Workers: f.Workers, MemoryLimit: int64(f.MemoryLimit), Progress: bar.of(stage)}
}
