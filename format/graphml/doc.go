// Package graphml writes a skeleton as GraphML, for NetworkX, igraph, Gephi and
// Cytoscape.
package graphml
