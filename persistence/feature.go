package persistence

import (
	"fmt"
	"slices"

	"github.com/skeleton/skeleton/metric"
)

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

var kindNames = [...]string{"component", "down-branch", "up-branch", "loop"}

func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return kindNames[k]
}

// MarshalText returns the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText sets k from its name.
func (k *Kind) UnmarshalText(name []byte) error {
	i := slices.Index(kindNames[:], string(name))
	if i < 0 {
		return fmt.Errorf("%w: feature kind %q is not one of %v", metric.ErrRange, name, kindNames)
	}
	*k = Kind(i)
	return nil
}

// A Feature is a point of the extended persistence diagram.
type Feature struct {
	Kind                  Kind
	Low, High             float64 // heights
	LowVertex, HighVertex int32
}

// Persistence returns the feature's range of heights.
func (f Feature) Persistence() float64 { return f.High - f.Low }
