package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skeleton/skeleton/examples/internal/exampletest"
)

func TestTownHasTwelveBlocks(t *testing.T) {
	*mapFile = filepath.Join(t.TempDir(), "roads.geojson")
	exampletest.Expect(t, main, nil, `150 trips`, `27 roads, 7[6-9]\d\d.* components 1, loops 12`)
	if text, err := os.ReadFile(*mapFile); strings.Count(string(text), `"LineString"`) != 27 {
		t.Errorf("the map lacks its 27 roads: %v", err)
	}
}
