// Package swc reads the samples of SWC neuron reconstructions as points, and
// writes a skeleton as SWC.
package swc
