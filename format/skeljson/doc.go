// Package skeljson writes a skeleton as JSON, and reads it back without loss.
//
//	{"version": 1,
//	 "nodes": [{"position": [0.0, 1.5]}],
//	 "arcs": [{"from": 0, "to": 0, "path": [[0.0, 1.5], [2.0, 1.0], [1.0, 3.0], [0.0, 1.5]], "length": 6.1}],
//	 "phi": {"arc": [0, 0], "t": [0.25, 0.7]},
//	 "diagram": [{"kind": "loop", "low": 0.0, "high": 3.05}],
//	 "params": {}}
//
// That much is enough to read. Every other field of skeleton.Graph is written
// under its own name in snake case. Unknown fields are ignored.
package skeljson
