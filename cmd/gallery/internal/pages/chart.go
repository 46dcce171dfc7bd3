package pages

import (
	"fmt"
	"math"
	"time"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
)

var chartPage = Page{
	Name: "chart", Title: "Chart",
	Summary: "Ten live series of 10,000 points, stroked afresh in every frame.",
	build:   buildChart,
}

const (
	chartPoints = 10_000
	// sampleRate is in samples a second, and chartRange is the top of the axis.
	sampleRate, chartRange = 500, 100
	// The legend's readings change every readingStep samples, so that they can be read.
	readingStep = sampleRate / 4

	chartPad, legendPitch = 20, 26
)

var chartSeries = [...]struct {
	name  string
	color paint.Color
}{
	{"Gateway", indigo}, {"Search", violet}, {"Checkout", paint.RGB(0xe879c9)}, {"Billing", rose}, {"Images", paint.RGB(0xf97b3c)},
	{"Ledger", amber}, {"Mail", paint.RGB(0x84c21e)}, {"Storage", teal}, {"Accounts", sky}, {"Catalogue", paint.RGB(0x8591ad)},
}

// noise is a smooth curve between -1 and 1, with a random value at each whole x.
func noise(seed uint64, x float64) float64 {
	knot := func(i float64) float64 { return float64(scramble(seed<<40+uint64(i))>>11)/(1<<52) - 1 }
	i, t := math.Modf(x)
	return knot(i) + (knot(i+1)-knot(i))*t*t*(3-2*t)
}

// sample returns the load of a series at a sample: waves of several lengths about
// a level of its own, and jitter.
func sample(series, n int) float64 {
	load := 86 - 8*float64(series)
	for i, wave := range [...]struct{ length, height float64 }{{1900, 7}, {430, 3}, {90, 1.3}, {14, 0.6}, {1, 0.35}} {
		load += wave.height * noise(uint64(series*8+i), float64(n)/wave.length+float64(series))
	}
	return load
}

// A liveChart shows the latest samples of each series.
type liveChart struct {
	*View
	// loads are rings that hold the samples before next.
	loads [len(chartSeries)][chartPoints]float64
	next  int
	clock time.Duration

	plot            geom.Rect
	lines, readings *compositor.Node
	// keys holds the rectangles of the legend's entries.
	keys    [len(chartSeries)]geom.Rect
	builder geom.Builder
}

func buildChart(v *View) {
	c := &liveChart{View: v}
	legend := c.layOutLegend()
	height := max(math.Floor(v.size.Y-v.bottom-v.margin()), legend+220)
	c.plot = geom.LTRB(chartPad+42, legend+chartPad, v.width-chartPad-4, height-chartPad-22)

	v.panel(v.width, height)
	for i, s := range chartSeries {
		key := c.keys[i]
		v.rec.FillRoundRect(geom.XYWH(key.Min.X, key.Center().Y-2, 14, 4), 2, solid(s.color))
		name := v.label(s.name, smallStyle)
		v.rec.Text(name, geom.Pt(key.Min.X+20, key.Center().Y-name.Size().Y/2), solid(v.Muted))
	}
	c.axes()
	card := v.addNode(v.content, geom.Pt(v.left, v.bottom))
	c.readings, c.lines = card.NewChild(), card.NewChild()
	v.bottom += height
	v.advance = c.advance
	c.advance(0)
}

// layOutLegend fills in the keys, in full rows, and returns where they end.
func (c *liveChart) layOutLegend() float64 {
	const keyWidth, spacing = 118, 12
	inner, columns := c.width-2*chartPad+spacing, 2
	for _, n := range []int{5, 10} {
		if inner/float64(n) >= keyWidth+spacing {
			columns = n
		}
	}
	for i := range c.keys {
		c.keys[i] = geom.XYWH(chartPad+math.Round(float64(i%columns)*inner/float64(columns)), 14+float64(i/columns)*legendPitch, keyWidth, legendPitch)
	}
	return c.keys[len(c.keys)-1].Max.Y
}

func (c *liveChart) axes() {
	for load := 0; load <= chartRange; load += 20 {
		y := math.Round(c.plot.Max.Y - c.plot.Dy()*float64(load)/chartRange)
		c.rec.FillRect(geom.XYWH(c.plot.Min.X, y, c.plot.Dx(), 1), solid(c.Line))
		l := c.label(fmt.Sprintf("%d%%", load), smallStyle)
		c.rec.Text(l, geom.Pt(c.plot.Min.X-8-l.Size().X, y-l.Size().Y/2), solid(c.Muted))
	}
	const span = chartPoints / sampleRate
	step := 2
	if c.narrow() {
		step = 5
	}
	for ago := 0; ago <= span; ago += step {
		x, text := math.Round(c.plot.Max.X-c.plot.Dx()*float64(ago)/span), fmt.Sprintf("−%d s", ago)
		if ago == 0 {
			text = "now"
		}
		c.rec.FillRect(geom.LTRB(x, c.plot.Min.Y, x+1, c.plot.Max.Y+5), solid(c.Line).Fade(0.6))
		centered(&c.rec, c.label(text, smallStyle), geom.Pt(x, c.plot.Max.Y+17), c.Muted)
	}
}

// advance takes in the samples that came in a time, and records the lines again.
func (c *liveChart) advance(elapsed time.Duration) {
	c.clock += elapsed
	before, end := c.next, chartPoints+int(c.clock/(time.Second/sampleRate))
	if end <= before {
		return
	}
	for n := max(before, end-chartPoints); n < end; n++ {
		for i := range c.loads {
			c.loads[i][n%chartPoints] = sample(i, n)
		}
	}
	c.next = end

	// Paths that follow one another in a picture are rasterised on all threads.
	var heads [len(chartSeries)]geom.Point
	dx, dy := c.plot.Dx()/(chartPoints-1), -c.plot.Dy()/chartRange
	for i, s := range chartSeries {
		ring := &c.loads[i]
		c.builder.MoveTo(geom.Pt(c.plot.Min.X, c.plot.Max.Y+dy*ring[end%chartPoints]))
		for n := 1; n < chartPoints; n++ {
			c.builder.LineTo(geom.Pt(c.plot.Min.X+dx*float64(n), c.plot.Max.Y+dy*ring[(end+n)%chartPoints]))
		}
		heads[i] = c.builder.Pen()
		c.rec.StrokePath(c.builder.Path(), paint.Stroke{Width: 1, Join: paint.BevelJoin}, solid(s.color))
	}
	for i, head := range heads {
		c.rec.FillEllipse(around(geom.Pt(math.Round(head.X), math.Round(head.Y)), 3), solid(chartSeries[i].color))
	}
	c.lines.SetPicture(c.rec.Finish())

	if end/readingStep != before/readingStep {
		for i, key := range c.keys {
			l := c.label(fmt.Sprintf("%.0f%%", sample(i, end/readingStep*readingStep-1)), labelStyle)
			c.rec.Text(l, geom.Pt(key.Max.X-l.Size().X, key.Center().Y-l.Size().Y/2), solid(c.Ink))
		}
		c.readings.SetPicture(c.rec.Finish())
	}
}
