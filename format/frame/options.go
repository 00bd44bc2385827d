package frame

import "github.com/skeleton/skeleton/metric"

// Options say how to read a file. The zero value reads an ordinary file right,
// and a reader ignores the options of other formats. Errors call each option
// by its flag in the command: SkipMissing is --skip-missing.
type Options struct {
	// From names the format, as an extension without the dot, in place of the
	// file's own.
	From string
	// As says what the numbers in the file are.
	As Content
	// Columns picks the coordinates, or the ends and length of an edge. Each
	// is a name in any letter case, a number from 0, or a range such as "2-5".
	Columns []string
	// Label picks a column to keep as text, by name or number.
	Label string
	// Metric, if not nil, replaces the choice between great-circle distance,
	// for longitude and latitude, and Euclidean distance.
	Metric *metric.Metric
	// SkipMissing skips rows that lack a coordinate, which are otherwise an error.
	SkipMissing bool

	// Delimiter separates the cells of a table. A space stands for any run of
	// white space, and 0 for whatever the file uses.
	Delimiter byte
	// Decimal is a table's decimal mark: '.', ',' or 0 for whichever it uses.
	Decimal byte
	// Header, if not nil, says whether a table has a row of column names.
	Header *bool

	// Array names the array to take from an NPZ archive.
	Array string

	// Pixels says which pixels of a picture become points.
	Pixels Pixels
	// Threshold, if not 0, lies between 0 and 1. For ink it is the grey level
	// that parts dark from light, and for edges the share of pixels to keep.
	Threshold float64

	// Workers is the most goroutines to use, or 0 for one on each core.
	Workers int
	// MemoryLimit is the most bytes that a file may take once it is expanded
	// or decoded, or 0 for metric.DefaultMemoryLimit.
	MemoryLimit int64
}

// Content is what the numbers in a file stand for.
type Content uint8

const (
	// Unstated is AsPoints, except that a file which looks like a distance
	// matrix or an edge list is refused with ErrAmbiguous.
	Unstated Content = iota
	// AsPoints is one row of coordinates for each point.
	AsPoints
	// AsDistances is a distance matrix, square or condensed.
	AsDistances
	// AsEdges is a graph: on each row two nodes and perhaps a length.
	AsEdges
)

// Pixels is a choice among the pixels of a picture.
type Pixels uint8

const (
	// Ink is the dark or the light pixels, whichever are rarer along the
	// border: the strokes of a drawing, or a silhouette.
	Ink Pixels = iota
	// Dark is the pixels below the threshold.
	Dark
	// Light is the pixels above the threshold.
	Light
	// EdgePixels is where a photograph changes fastest, by the Roberts filter.
	EdgePixels
)
