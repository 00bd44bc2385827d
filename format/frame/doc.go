// Package frame holds what the packages of single formats share: the [Options]
// that readers take, the [Frame] and [Edges] that they return, the [Notes]
// that writers take, and their errors.
//
// Most programs need only package format, which gives these types its own names.
package frame
