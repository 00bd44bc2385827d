package skeljson

import (
	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/persistence"
)

// Version is the version of the layout.
const Version = 1

// A document is all of a skeleton but Phi, as it is read.
type document struct {
	Version  int       `json:"version"`
	Params   params    `json:"params"`
	Nodes    []node    `json:"nodes"`
	Arcs     []arc     `json:"arcs"`
	Diagram  []feature `json:"diagram"`
	Cuts     []cut     `json:"cuts"`
	Outliers []int     `json:"outliers"`
}

// These four types convert to and from those of package skeleton, so a field
// added there does not compile until it is added here.
type (
	params struct {
		Metric        metric.Metric `json:"metric"`
		Coordinates   bool          `json:"coordinates"`
		Plain         bool          `json:"plain"`
		Tree          bool          `json:"tree"`
		Vertices      int           `json:"vertices"`
		K             int           `json:"k"`
		Radius        float64       `json:"radius"`
		Bases         []int         `json:"bases,omitempty"`
		Detail        float64       `json:"detail"`
		Simplify      float64       `json:"simplify"`
		Repair        float64       `json:"repair"`
		Smoothing     int           `json:"smoothing"`
		Seed          uint64        `json:"seed"`
		Ridge         float64       `json:"ridge,omitempty"`
		PrincipalArcs bool          `json:"principal_arcs,omitempty"`
		Edited        bool          `json:"edited,omitempty"`
	}
	node struct {
		Position []float64 `json:"position"`
		Embedded []float64 `json:"embedded,omitempty"`
	}
	arc struct {
		From         int         `json:"from"`
		To           int         `json:"to"`
		Path         [][]float64 `json:"path"`
		Embedded     [][]float64 `json:"embedded,omitempty"`
		Radius       []float64   `json:"radius,omitempty"`
		Length       float64     `json:"length"`
		Significance float64     `json:"significance"`
		Repaired     bool        `json:"repaired,omitempty"`
	}
	cut struct {
		Position   []float64 `json:"position"`
		LoopLength float64   `json:"loop_length"`
	}
)

type feature struct {
	Kind       string  `json:"kind"`
	Down       bool    `json:"down,omitempty"` // of a branch
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	LowVertex  int32   `json:"low_vertex"`
	HighVertex int32   `json:"high_vertex"`
	Kept       bool    `json:"kept"`
}

// convert returns f of each item, and nil for no items.
func convert[From, To any](items []From, f func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = f(item)
	}
	return converted
}

func (d document) graph() (*skeleton.Graph, error) {
	for i, f := range d.Diagram {
		if f.Kind != "component" && f.Kind != "branch" && f.Kind != "loop" {
			return nil, raw.Malformed("feature %d is of kind %.40q, not component, branch or loop", i, f.Kind)
		}
	}
	return &skeleton.Graph{
		Params:   skeleton.Params(d.Params),
		Nodes:    convert(d.Nodes, func(n node) skeleton.Node { return skeleton.Node(n) }),
		Arcs:     convert(d.Arcs, func(a arc) skeleton.Arc { return skeleton.Arc(a) }),
		Diagram:  convert(d.Diagram, fromFeature),
		Cuts:     convert(d.Cuts, func(c cut) skeleton.Cut { return skeleton.Cut(c) }),
		Outliers: d.Outliers,
	}, nil
}

func toFeature(f skeleton.Feature) feature {
	kind := "branch"
	switch f.Kind {
	case persistence.Component:
		kind = "component"
	case persistence.Loop:
		kind = "loop"
	}
	return feature{kind, f.Kind == persistence.DownBranch, f.Low, f.High, f.LowVertex, f.HighVertex, f.Kept}
}

func fromFeature(f feature) skeleton.Feature {
	kind := persistence.UpBranch
	switch {
	case f.Kind == "component":
		kind = persistence.Component
	case f.Kind == "loop":
		kind = persistence.Loop
	case f.Down:
		kind = persistence.DownBranch
	}
	return skeleton.Feature{
		Feature: persistence.Feature{Kind: kind, Low: f.Low, High: f.High, LowVertex: f.LowVertex, HighVertex: f.HighVertex},
		Kept:    f.Kept,
	}
}
