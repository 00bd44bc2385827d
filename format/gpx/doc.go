// Package gpx reads the positions in GPX 1.0 and 1.1 files.
package gpx
