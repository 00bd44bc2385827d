package skeljson

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
)

// Write writes all of g. Of the notes it uses only Workers.
func Write(w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	if w == nil {
		return raw.ErrNilWriter
	}
	// Any other fault is written as it is, for the caller to look into.
	if g == nil || slices.ContainsFunc(g.Phi, func(p skeleton.Place) bool { return p.T-p.T != 0 }) {
		return g.Validate()
	}
	head, err := json.Marshal(toDocument(g))
	if err != nil {
		return err
	}
	// Phi is nearly all of the file, so it is formatted in parallel.
	column := func(before []byte, appendPlace func([]byte, skeleton.Place) []byte) error {
		if _, err := w.Write(before); err != nil {
			return err
		}
		return raw.WriteRows(w, notes.Workers, len(g.Phi), 1, func(dst []byte, row int) []byte {
			if row > 0 {
				dst = append(dst, ',')
			}
			return appendPlace(dst, g.Phi[row])
		})
	}
	err = column(append(head[:len(head)-1], `,"phi":{"arc":[`...), func(dst []byte, p skeleton.Place) []byte {
		return strconv.AppendInt(dst, int64(p.Arc), 10)
	})
	if err != nil {
		return err
	}
	if err := column([]byte(`],"t":[`), func(dst []byte, p skeleton.Place) []byte { return raw.AppendNumber(dst, p.T) }); err != nil {
		return err
	}
	_, err = io.WriteString(w, "]}}\n")
	return err
}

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
