package persistence

// A Kind is a kind of feature of a Reeb graph.
type Kind uint8

const (
	// Component is a connected component, from its lowest to its highest vertex.
	Component Kind = iota
	// DownBranch hangs from a saddle, High, to a minimum, Low.
	DownBranch
	// UpBranch rises from a saddle, Low, to a maximum, High.
	UpBranch
	// Loop splits at the saddle Low and closes at the saddle High.
	Loop
)

// A Feature is a point of the extended persistence diagram.
type Feature struct {
	Kind                  Kind
	Low, High             float64 // heights
	LowVertex, HighVertex int32
}

// Persistence returns the feature's range of heights.
func (f Feature) Persistence() float64 { return f.High - f.Low }
