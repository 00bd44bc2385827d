// Package magic has the bytes that every file of a format starts with.
package magic

const (
	JPEG = "\xff\xd8\xff"
	LAS  = "LASF"
	MTX  = "%%MatrixMarket"
	NPY  = "\x93NUMPY"
	PNG  = "\x89PNG"
)
