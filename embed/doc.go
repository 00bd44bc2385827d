// Package embed gives data a few coordinates, so that it can be drawn.
//
// The standard library has a package of the same name. A file that needs both
// imports one under an alias, or the standard one as _.
package embed
