// Package table reads and writes tables of text: CSV, TSV, XYZ and columns set
// off by white space.
//
// A table reads the same however it was saved. The delimiter (comma, semicolon,
// tab, bar or white space) and the decimal mark are found from the data. Quotes,
// digit grouping, blank rows, comments, and titles above the header are
// understood, and the header is optional.
//
// The coordinates are the columns that the options list; else those named x, y
// and z, or lon and lat; else all columns of numbers but a row index, an id or
// a class. Where a table can be read in two ways, the error wraps
// frame.ErrAmbiguous and names the line and the option that settles it.
package table
