package picture

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/magic"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/metric"
)

const (
	// maxPixelsPerByte is the most that a byte of a file can describe: deflate
	// expands 1032 times at most, and a pixel takes at least a bit.
	maxPixelsPerByte = 1032 * 8
	// bytesPerPixel covers the decoded picture, three planes of grey, and a point.
	bytesPerPixel = 8 + 3*4 + 16
)

// Read decodes a PNG or JPEG, and returns the pixels that o.Pixels and
// o.Threshold choose.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	data, err := raw.Bytes(ctx, r, o)
	if err != nil {
		return nil, err
	}
	decodeConfig, decode, orientation := png.DecodeConfig, png.Decode, upright
	if bytes.HasPrefix(data, []byte(magic.JPEG)) {
		decodeConfig, decode, orientation = jpeg.DecodeConfig, jpeg.Decode, exifOrientation(data)
	}
	config, err := decodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, raw.Malformed("it cannot be read as PNG or JPEG: %v", err)
	}
	if err := checkSize(config.Width, config.Height, o); err != nil {
		return nil, err
	}
	if float64(config.Width)*float64(config.Height) > maxPixelsPerByte*float64(len(data)) {
		return nil, raw.Malformed("%d bytes cannot hold a picture of %d by %d; copy or export it again", len(data), config.Width, config.Height)
	}
	img, err := decode(raw.Cancelable(ctx, bytes.NewReader(data)))
	if err != nil && ctx.Err() == nil {
		return nil, raw.Malformed("the picture cannot be decoded: %v", err)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return points(ctx, img, orientation, o)
}

// Points returns the pixels of img that o.Pixels and o.Threshold choose.
func Points(ctx context.Context, img image.Image, o frame.Options) (*metric.Points, error) {
	f, err := points(ctx, img, upright, o)
	if err != nil {
		return nil, err
	}
	return metric.NewFlat(f.Values, 2)
}

func checkSize(width, height int, o frame.Options) error {
	return raw.CheckSize(fmt.Sprintf("a picture of %d by %d", width, height), bytesPerPixel*float64(width)*float64(height), o)
}

func points(ctx context.Context, img image.Image, orientation int, o frame.Options) (*frame.Frame, error) {
	switch {
	case !(o.Threshold >= 0 && o.Threshold < 1) || o.Pixels > frame.EdgePixels:
		return nil, fmt.Errorf("%w: the threshold must lie between 0 and 1, and the pixels be ink, dark, light or edges", metric.ErrOption)
	case o.Columns != nil || o.Label != "":
		return nil, fmt.Errorf("%w: a picture has no columns to pick", metric.ErrOption)
	case img == nil || img.Bounds().Empty():
		return nil, fmt.Errorf("%w: the picture has no pixels", metric.ErrEmpty)
	}
	if err := checkSize(img.Bounds().Dx(), img.Bounds().Dy(), o); err != nil {
		return nil, err
	}
	p := greyLevels(ctx, img, o.Workers).turned(orientation)
	threshold, above := float32(o.Threshold), o.Pixels != frame.Dark
	if o.Pixels == frame.EdgePixels {
		p = p.blurred(ctx, o.Workers).roberts()
		threshold = p.edgeThreshold(o.Threshold)
	} else if o.Threshold == 0 {
		threshold = p.inkThreshold()
	}
	if o.Pixels == frame.Ink {
		above = p.darkBorder(threshold)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	count := 0
	for _, level := range p.levels {
		if level > threshold == above {
			count++
		}
	}
	if count == 0 {
		return nil, fmt.Errorf("%w: no pixel stands out from the background; try other --pixels or another --threshold", metric.ErrEmpty)
	}
	f := &frame.Frame{Columns: []string{"x", "y"}, Values: make([]float64, 0, 2*count)}
	for y := range p.height {
		for x, level := range p.row(y) {
			if level > threshold == above {
				f.Values = append(f.Values, float64(x), float64(y))
			}
		}
	}
	return f, nil
}
