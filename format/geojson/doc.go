// Package geojson reads the positions in GeoJSON, and writes a skeleton as GeoJSON.
package geojson
