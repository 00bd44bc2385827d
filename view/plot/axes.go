package plot

import (
	"image/color"
	"math"
	"strconv"

	gonum "gonum.org/v1/plot"
)

var axisColor = color.RGBA{0x6b, 0x72, 0x80, 0xff}

func newAxes(c *chart) *gonum.Plot {
	p := gonum.New()
	p.BackgroundColor = nil
	for i, axis := range []*gonum.Axis{&p.X, &p.Y} {
		axis.Label.Text, axis.Label.Padding = c.names[i], 3
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = sans(textSize), axisColor
		axis.Tick.Label.Font, axis.Tick.Label.Color = sans(smallSize), axisColor
		axis.Color, axis.Tick.Color = axisColor, axisColor
		axis.Tick.Length, axis.Padding = 3, 2
		axis.Tick.Marker = gonum.TickerFunc(ticks)
	}
	if c.yDown {
		p.Y.Scale = gonum.InvertedScale{Normalizer: gonum.LinearScale{}}
	}
	if c.geographic {
		p.X.Tick.Marker, p.Y.Tick.Marker = degrees(180, "E", "W"), degrees(90, "N", "S")
	}
	return p
}

// tickStep returns a round step that cuts a range into about five parts.
func tickStep(width float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(width/6)))
	for _, factor := range []float64{1, 2, 5} {
		if width/(factor*power) <= 6 {
			return factor * power
		}
	}
	return 10 * power
}

// ticks returns round values between low and high.
func ticks(low, high float64) []gonum.Tick {
	step := tickStep(high - low)
	return ticksEvery(step, low, high, func(v float64) string { return number(v, step) })
}

func ticksEvery(step, low, high float64, label func(float64) string) (ticks []gonum.Tick) {
	for i := range 12 {
		if v := (math.Ceil(low/step) + float64(i)) * step; v <= high {
			ticks = append(ticks, gonum.Tick{Value: v, Label: label(v)})
		}
	}
	return ticks
}

// number writes a multiple of step with the digits that tell it from the next.
func number(v, step float64) string {
	last := int(math.Floor(math.Log10(step) + 1e-9))
	switch {
	case math.Abs(v) < step/2:
		return "0"
	case last < -6 || last > 5:
		return strconv.FormatFloat(v, 'g', int(math.Log10(math.Abs(v))-float64(last)+1.01), 64)
	}
	return strconv.FormatFloat(v, 'f', max(0, -last), 64)
}

// degrees marks longitudes, whose limit is 180, or latitudes, whose limit is 90.
func degrees(limit float64, positive, negative string) gonum.TickerFunc {
	return func(low, high float64) []gonum.Tick {
		if limit == 90 {
			low, high = max(low, -limit), min(high, limit)
		}
		step := tickStep(high - low)
		if step >= 50 {
			step = 30 * math.Ceil((high-low)/200)
		}
		return ticksEvery(step, low, high, func(v float64) string {
			v = math.Remainder(v, 360)
			label := number(math.Abs(v), step) + "°"
			switch {
			case math.Abs(v) < step/2 || math.Abs(v) > 180-step/4:
				return label
			case v > 0:
				return label + positive
			}
			return label + negative
		})
	}
}
