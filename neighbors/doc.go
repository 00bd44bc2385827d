// Package neighbors finds which rows of a space lie near one another.
package neighbors
