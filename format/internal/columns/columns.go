// Package columns decides which columns of a file are coordinates.
package columns

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/metric"
)

// A Choice is a set of columns, by their numbers.
type Choice struct {
	Names []string // of every column; "" where there is none
	Used  []int
	Label int // or -1
	// Default reports that neither the options nor their names chose the columns.
	Default bool
}

// Choose picks the coordinates: those that the options list, else those with
// the names of axes, else each one that eligible accepts, if it is not nil.
func Choose(names []string, o frame.Options, eligible func(column int) bool) (Choice, error) {
	c, err := Listed(names, o)
	if err != nil {
		return c, err
	}
	if c.Used == nil {
		if c.Used, err = Axes(names); err != nil {
			return c, err
		}
	}
	if c.Used == nil {
		c.Default = true
		for column := range names {
			if column != c.Label && (eligible == nil || eligible(column)) {
				c.Used = append(c.Used, column)
			}
		}
	}
	if c.Used == nil {
		return c, fmt.Errorf("%w: none of the columns (%s) holds coordinates; pick them with --columns, or say what the file holds with --as", metric.ErrEmpty, c.list())
	}
	longitude := slices.IndexFunc(c.Used, func(column int) bool { return axis(names[column]) == "lon" })
	latitude := slices.IndexFunc(c.Used, func(column int) bool { return axis(names[column]) == "lat" })
	switch {
	case longitude >= 0 && latitude >= 0 && len(c.Used) > 2 && o.Metric == nil:
		return c, fmt.Errorf("%w: longitude and latitude cannot be measured together with other columns; leave those out of --columns, or pass --metric euclidean", metric.ErrOption)
	case longitude == 1 && latitude == 0 && len(c.Used) == 2:
		slices.Reverse(c.Used)
	}
	return c, nil
}

// Listed returns the columns that the options ask for, which may be none.
func Listed(names []string, o frame.Options) (Choice, error) {
	c := Choice{Names: names, Label: -1}
	for _, name := range o.Columns {
		found, err := c.find(name)
		if err != nil {
			return c, err
		}
		c.Used = append(c.Used, found...)
	}
	if o.Label != "" {
		found, err := c.find(o.Label)
		if err != nil {
			return c, err
		}
		c.Label = found[0]
	}
	return c, nil
}

// find returns the columns that a name, number or range stands for.
func (c Choice) find(name string) ([]int, error) {
	name = strings.TrimSpace(name)
	if column := slices.Index(c.Names, name); column >= 0 {
		return []int{column}, nil
	}
	if column := slices.IndexFunc(c.Names, func(s string) bool { return strings.EqualFold(s, name) }); column >= 0 {
		return []int{column}, nil
	}
	from, to, isRange := strings.Cut(name, "-")
	if !isRange {
		to = from
	}
	first, errFirst := strconv.Atoi(from)
	last, errLast := strconv.Atoi(to)
	if errFirst != nil || errLast != nil || first > last || last >= len(c.Names) {
		return nil, fmt.Errorf("%w: there is no column %q; the columns, which count from 0, are %s", metric.ErrOption, name, c.list())
	}
	var found []int
	for column := first; column <= last; column++ {
		found = append(found, column)
	}
	return found, nil
}

// Name returns a column's name or, if it has none, its number.
func (c Choice) Name(column int) string {
	if c.Names[column] == "" {
		return strconv.Itoa(column)
	}
	return c.Names[column]
}

func (c Choice) list() string {
	names := make([]string, len(c.Names))
	for column := range names {
		names[column] = c.Name(column)
	}
	return List(names)
}

// List joins names for a message, leaving out the middle of a long list.
func List(names []string) string {
	if len(names) > 12 {
		names = slices.Concat(names[:8], []string{"…"}, names[len(names)-1:])
	}
	return strings.Join(names, ", ")
}

// Frame returns a frame of the chosen columns, with no rows yet.
func (c Choice) Frame() *frame.Frame {
	f := new(frame.Frame)
	used := make([]bool, len(c.Names))
	for _, column := range c.Used {
		f.Columns = append(f.Columns, c.Name(column))
		used[column] = true
	}
	for column := range c.Names {
		if !used[column] && column != c.Label {
			f.Ignored = append(f.Ignored, c.Name(column))
		}
	}
	f.Geographic = len(f.Columns) == 2 && axis(f.Columns[0]) == "lon" && axis(f.Columns[1]) == "lat"
	return f
}

// Words splits a name such as "cellID" or "X (mm)" into words in lower case.
func Words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// axis returns the axis that a name stands for, or "". It sees through units
// and words such as "position".
func axis(name string) string {
	if unit := strings.IndexAny(name, "(["); unit > 0 {
		name = name[:unit]
	}
	words := slices.DeleteFunc(Words(name), func(word string) bool {
		switch word {
		case "pos", "position", "coord", "coordinate", "location", "point", "decimal", "gps", "utm",
			"deg", "degrees", "dd", "km", "m", "cm", "mm", "um", "µm", "nm", "px", "ft":
			return true
		}
		return false
	})
	switch word := strings.Join(words, ""); word {
	case "x", "y", "z", "easting", "northing":
		return word
	case "lon", "long", "lng", "longitude":
		return "lon"
	case "lat", "latitude":
		return "lat"
	case "elevation", "elev", "height", "altitude":
		return "height"
	}
	return ""
}

// Axes returns the columns that are named as coordinates, or nil.
func Axes(names []string) ([]int, error) {
	found := map[string][]int{}
	for column, name := range names {
		if a := axis(name); a != "" {
			found[a] = append(found[a], column)
		}
	}
	for _, axes := range [][]string{
		{"x", "y", "z"}, {"x", "y"}, {"lon", "lat"},
		{"easting", "northing", "z"}, {"easting", "northing", "height"}, {"easting", "northing"},
	} {
		if slices.ContainsFunc(axes, func(a string) bool { return found[a] == nil }) {
			continue
		}
		var used []int
		for _, a := range axes {
			rivals := found[a]
			if len(rivals) > 1 {
				// R calls a row index "X", so "x" beside "y" wins over it.
				rivals = slices.DeleteFunc(slices.Clone(rivals), func(column int) bool { return names[column] != a })
			}
			if len(rivals) != 1 {
				return nil, fmt.Errorf("%w: columns %d (%s) and %d (%s) could each be %s; pick the coordinates with --columns",
					frame.ErrAmbiguous, found[a][0], names[found[a][0]], found[a][1], names[found[a][1]], a)
			}
			used = append(used, rivals[0])
		}
		return used, nil
	}
	return nil, nil
}

// Descriptive reports whether a name is that of an index, an id, a class or a
// time stamp, which say what a row is and not where.
func Descriptive(name string) bool {
	words := Words(name)
	if len(words) == 0 {
		return name == "#"
	}
	switch strings.Join(words, "") {
	case "index", "idx", "level0", "no", "nr", "num", "number", "rownumber", "rownum", "rowname", "rownames", "rowindex",
		"fid", "oid", "gid", "uid", "objectid", "rowid", "pointid", "cellid", "sampleid", "nodeid",
		"sample", "cell", "point", "node", "vertex", "trip", "track", "subject",
		"name", "class", "cluster", "group", "category", "type", "target", "batch", "time", "timestamp", "date":
		return true
	}
	last := words[len(words)-1]
	return words[0] == "unnamed" || last == "id" || last == "label" || last == "labels" || strings.HasPrefix(name, "...")
}

// Ends returns the columns that are named as the ends of an edge, or nil.
func Ends(names []string) []int {
	plain := make([]string, len(names))
	for column, name := range names {
		plain[column] = strings.TrimSuffix(strings.TrimSuffix(strings.Join(Words(name), ""), "id"), "node")
	}
	for _, pair := range [][2]string{{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"node1", "node2"}} {
		if from, to := slices.Index(plain, pair[0]), slices.Index(plain, pair[1]); from >= 0 && to >= 0 {
			return []int{from, to}
		}
	}
	return nil
}
