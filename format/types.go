package format

import "github.com/skeleton/skeleton/format/frame"

type (
	// Options say how to read a file. See [frame.Options] for the fields.
	Options = frame.Options
	// Notes are what a writer may add to a skeleton. See [frame.Notes].
	Notes = frame.Notes
)

// The values of Options.As.
const (
	AsPoints    = frame.AsPoints
	AsDistances = frame.AsDistances
	AsEdges     = frame.AsEdges
)

// The values of Options.Pixels.
const (
	Ink        = frame.Ink
	Dark       = frame.Dark
	Light      = frame.Light
	EdgePixels = frame.EdgePixels
)

// Errors wrap one of these, or one of package metric. See package frame.
var (
	ErrMalformed   = frame.ErrMalformed
	ErrUnsupported = frame.ErrUnsupported
	ErrAmbiguous   = frame.ErrAmbiguous
)
