package skeleton

// A Stage is one step of an extraction.
type Stage string

// The stages, in order. On a large input, those up to StageArcs are repeated on
// ever larger subsets until the skeleton stops changing.
const (
	StageNeighbors   Stage = "neighbours"
	StageReeb        Stage = "Reeb graph"
	StagePersistence Stage = "persistence"
	StageArcs        Stage = "arcs"
	StagePhi         Stage = "placing points"
)

// Progress says how far a stage has come.
type Progress struct {
	Stage    Stage
	Fraction float64 // from 0 to 1
}

// begin reports the start of a stage, and returns the function that reports the rest.
func (c *config) begin(stage Stage) (report func(fraction float64)) {
	report = func(fraction float64) {
		if c.progress != nil {
			c.progress(Progress{stage, fraction})
		}
	}
	report(0)
	return report
}
