package main

import (
	"os"
	"runtime/debug"
)

const (
	// manyRows is where the memory of a run comes to matter more than the fixed
	// cost of a garbage collection.
	manyRows = 250_000
	// thriftyPercent is how far the heap may then grow between collections. They
	// are cheap, as the bulk of the heap is arrays without pointers.
	thriftyPercent = 15
)

// paceCollector keeps the peak memory of a large run near what it has in use,
// unless the user has set a pace.
func paceCollector(rows int) {
	if rows >= manyRows && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(thriftyPercent)
	}
}
