package frame

import "errors"

// The errors of readers and writers wrap one of these, or one of package metric.
var (
	// ErrMalformed means that a file breaks the rules of its format.
	ErrMalformed = errors.New("malformed file")
	// ErrUnsupported means that a file may be valid, but is of a kind that is
	// not read or written here.
	ErrUnsupported = errors.New("unsupported format")
	// ErrAmbiguous means that a file can be read in two ways. The message
	// names the option that settles it.
	ErrAmbiguous = errors.New("ambiguous file")
)

// A Frame is the rows of numbers in a file.
type Frame struct {
	// Columns names the columns of Values. A column without a name goes by its
	// number in the file, counted from 0.
	Columns []string
	// Values holds the rows, laid end to end. A missing value is NaN.
	Values []float64
	// Ignored names the columns of the file that are not in Values.
	Ignored []string
	// Labels holds the column that Options.Label asked for, or the row names
	// of a distance matrix. Otherwise it is nil.
	Labels []string
	// Texts are further columns for table.Write. Readers leave it nil.
	Texts []Text
	// Geographic reports that the rows are longitude and latitude in degrees.
	Geographic bool
	// Organized reports that a row with any NaN is a scanner's placeholder.
	Organized bool
	// CRS names the coordinate reference system, if the file does.
	CRS string
}

// A Text is a named column with a cell for each row.
type Text struct {
	Name  string
	Cells []string
}

// Len returns the number of rows.
func (f *Frame) Len() int {
	if f == nil || len(f.Columns) == 0 {
		return 0
	}
	return len(f.Values) / len(f.Columns)
}

// Edges is the graph in a file. Edge i joins the nodes Ends[2*i] and Ends[2*i+1].
type Edges struct {
	Nodes int
	Ends  []int32
	// Lengths is nil if the file gives none.
	Lengths []float64
	// Names is nil if the file knows its nodes by their numbers.
	Names []string
	// Columns and Ignored name the columns that were and were not used.
	Columns, Ignored []string
}

// Notes are what a writer may add to a skeleton. All are optional.
type Notes struct {
	// Columns names the coordinates.
	Columns []string
	// Labels has a label for each entry of Phi. An arc takes the commonest
	// label of its points.
	Labels []string
	// Names has the name of the node behind each entry of Phi. A node of the
	// skeleton takes the name of the row nearest to it.
	Names []string
	// Pseudotime has the distance along the skeleton from a root, for each
	// entry of Phi. It is +Inf where there is no way.
	Pseudotime []float64
	// Trust has, for each arc, the share of resampled runs that it appears in.
	Trust []float64
	// CRS names the coordinate reference system, as in "EPSG:32616".
	CRS string
	// Roots lists rows near which SWC roots their components. Any other
	// component is rooted where it is thickest.
	Roots []int
	// Workers is the most goroutines to use, or 0 for one on each core.
	Workers int
}
