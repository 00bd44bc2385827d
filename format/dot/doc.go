// Package dot writes a skeleton in the DOT language of Graphviz.
package dot
