// Package data holds sample pictures, which CREDITS.md credits.
package data

import _ "embed" // for the directive below

// Coffee is a photograph of a cup of coffee, as a PNG file.
//
//go:embed coffee.png
var Coffee string
