package skeljson

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
)

// Read reads a skeleton and checks that it is valid.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*skeleton.Graph, error) {
	data, err := raw.Text(ctx, r, o)
	if err != nil {
		return nil, err
	}
	if err := raw.CheckJSON(data, o); err != nil {
		return nil, err
	}
	var file struct {
		document
		Phi struct {
			Arc []int     `json:"arc"`
			T   []float64 `json:"t"`
		} `json:"phi"`
	}
	file.Params.Coordinates = true // unless the file says otherwise
	err = json.Unmarshal(data, &file)
	switch {
	case file.Version > Version:
		return nil, fmt.Errorf("%w: the skeleton is of version %d, and this program reads version %d; upgrade it", frame.ErrUnsupported, file.Version, Version)
	case err != nil:
		return nil, raw.Malformed("it is not a skeleton in JSON: %v", err)
	case file.Version != Version:
		return nil, raw.Malformed(`it is not a skeleton: it lacks "version": %d`, Version)
	case len(file.Phi.Arc) != len(file.Phi.T):
		return nil, raw.Malformed("phi has %d arcs and %d values of t", len(file.Phi.Arc), len(file.Phi.T))
	}
	g, err := file.graph()
	if err != nil {
		return nil, err
	}
	g.Phi = convert(file.Phi.Arc, func(arc int) skeleton.Place { return skeleton.Place{Arc: arc} })
	for row, t := range file.Phi.T {
		g.Phi[row].T = t
	}
	if err := g.Validate(); err != nil {
		return nil, fmt.Errorf("%w: %w", frame.ErrMalformed, err)
	}
	return g, nil
}
