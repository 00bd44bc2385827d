// Package las reads the points of LAS lidar files, versions 1.0 to 1.4, in every
// point format. It recognises LAZ, and refuses it with a command that converts it.
package las
