package plot

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton/internal/safefile"
	"github.com/skeleton/skeleton/metric"
)

// A Panel is one picture of a [Figure]. The zero Panel leaves its place empty.
type Panel struct {
	build func(context.Context, *config) (*chart, error)
	opts  []Option
}

// A Figure is a grid of panels, filled row by row.
type Figure struct {
	Panels []Panel
	// Columns is the number of panels in a row. By default the grid is nearly square.
	Columns int
	// Width is in pixels. The default is 1,400 for one column and
	// 800 for each of several. SVG and PDF have 192 pixels to the inch. The height
	// follows from the shape of the data.
	Width int
	// Workers is the most goroutines used; 0 means GOMAXPROCS. It does not change the picture.
	Workers int
}

// A Figure's width, in pixels, is at least MinColumnWidth for each column, and at
// most MaxWidth.
const (
	MinColumnWidth = 200
	MaxWidth       = 10_000
)

const (
	dpi       = 192
	pixel     = vg.Inch / dpi
	maxPixels = 100e6
)

// Save draws panels to a file, as [Figure.Save] does.
func Save(ctx context.Context, path string, panels ...Panel) error {
	return Figure{Panels: panels}.Save(ctx, path)
}

// Save draws f to a file whose name ends in .svg, .png or .pdf. An old file is
// replaced only once the new one is complete.
func (f Figure) Save(ctx context.Context, path string) error {
	return safefile.Write(ctx, path, func(w io.Writer) error { return f.Write(ctx, w, filepath.Ext(path)) })
}

// Write draws f in a format: "svg", "png" or "pdf", with or without a leading dot.
func (f Figure) Write(ctx context.Context, w io.Writer, format string) error {
	newPage, ok := map[string]func(w, h vg.Length) page{"svg": svgPage, "png": pngPage, "pdf": pdfPage}[strings.ToLower(strings.TrimPrefix(format, "."))]
	if !ok {
		return fmt.Errorf("%w: the picture format is %q; use svg, png or pdf", metric.ErrOption, format)
	}
	if w == nil {
		return fmt.Errorf("%w: the writer is nil", metric.ErrOption)
	}
	if f.Workers < 0 {
		return fmt.Errorf("%w: the number of workers is %d; give 0 or more", metric.ErrOption, f.Workers)
	}
	if len(f.Panels) == 0 {
		return fmt.Errorf("%w: the figure has no panels", metric.ErrOption)
	}
	columns := cmp.Or(f.Columns, len(f.Panels))
	if f.Columns == 0 && columns > 3 {
		columns = int(math.Ceil(math.Sqrt(float64(columns))))
	}
	width := cmp.Or(f.Width, min(max(1400, 800*columns), MaxWidth))
	if columns < 1 || width > MaxWidth || width/columns < MinColumnWidth {
		return fmt.Errorf("%w: %d columns in %d pixels; give each at least %d, and all at most %d", metric.ErrOption, columns, width, MinColumnWidth, MaxWidth)
	}
	charts, err := f.charts(ctx)
	if err != nil {
		return err
	}

	cell := vg.Length(width/columns) * pixel
	heights := arrange(charts, columns, cell)
	var top vg.Length
	for _, h := range heights {
		top += h
	}
	if float64(top/pixel)*float64(width) > maxPixels {
		return fmt.Errorf("%w: the figure would be %d by %.0f pixels; lower its width, or use more columns", metric.ErrTooLarge, width, top/pixel)
	}
	p := newPage(vg.Length(width)*pixel, top)
	for i, c := range charts {
		if i > 0 && i%columns == 0 {
			top -= heights[i/columns-1]
		}
		if left := vg.Length(i%columns) * cell; c != nil {
			area := vg.Rectangle{Min: vg.Point{X: left, Y: top - heights[i/columns]}, Max: vg.Point{X: left + cell, Y: top}}
			c.draw(ctx, draw.Canvas{Canvas: p.canvas, Rectangle: area}, p.pixels)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return p.write(w)
}

// arrange fits charts to cells of a width, and returns the height of each row of them.
func arrange(charts []*chart, columns int, cell vg.Length) []vg.Length {
	// Without axes to read, panels need the same room to be compared.
	var shared vg.Length
	for _, c := range charts {
		if c != nil {
			if c.keyRoom = c.keyWidth(cell); c.bare {
				shared = max(shared, c.keyRoom)
			}
		}
	}
	heights := make([]vg.Length, (len(charts)+columns-1)/columns)
	for i, c := range charts {
		height := MinColumnWidth / 2 * pixel
		if c != nil {
			if c.bare {
				c.keyRoom = shared
			}
			height = vg.Length(math.Ceil(float64(c.height(cell)/pixel))) * pixel
		}
		heights[i/columns] = max(heights[i/columns], height)
	}
	return heights
}

func (f Figure) charts(ctx context.Context) ([]*chart, error) {
	charts := make([]*chart, len(f.Panels))
	for i, panel := range f.Panels {
		if panel.build == nil {
			continue
		}
		var err error
		if charts[i], err = panel.chart(ctx, f.Workers); err != nil {
			if len(charts) > 1 {
				err = fmt.Errorf("panel %d: %w", i, err)
			}
			return nil, err
		}
	}
	return charts, nil
}

func (p Panel) chart(ctx context.Context, workers int) (*chart, error) {
	c := config{neighbors: 12, workers: workers}
	for _, opt := range p.opts {
		if opt != nil {
			opt(&c)
		}
	}
	if err := cmp.Or(ctx.Err(), c.check()); err != nil {
		return nil, err
	}
	made, err := p.build(ctx, &c)
	if err != nil {
		return nil, err
	}
	made.title, made.bare = cmp.Or(c.title, made.title), made.bare || c.bare
	return made, nil
}
