package main

import (
	"errors"
	"image"
	"slices"
	"strings"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/image/pngfile"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// The chart's measures, in units of two pixels.
const (
	chartScale, chartMargin        = 2, 24
	nameWidth, panelWidth, longest = 92, 380, 280
	chartTop, rowPitch, barPitch   = 116, 54, 14
)

type series struct {
	engine, label string
	color         uint32
}

// A panel has a bar for each series in each workload. The first is Lamina.
type panel struct {
	title  string
	series []series
}

type canvas struct {
	picture.Recorder
	fonts *textlayout.Fonts
}

// text draws a line whose left edge has its middle at (x, y), and returns its right edge.
func (c *canvas) text(s string, x, y, size, weight float64, color uint32) float64 {
	l := c.fonts.Layout(s, textlayout.Style{Size: size, Weight: weight})
	c.Text(l, geom.Pt(x, y+0.36*size-l.Baseline()), paint.Solid(paint.RGB(color)))
	return x + l.Size().X
}

// chart draws the median frames at two threads to a PNG file.
func (r *record) chart(file string) error {
	const blue, dark, grey = 0x2563eb, 0x111827, 0x6b7280
	median := func(s series, workload string) float64 { return r.figures(s.engine, workload, 2).Median }
	adapter := "Same adapter"
	if strings.Contains(r.machine(), "llvmpipe") {
		adapter = "Software adapter"
	}
	panels := slices.DeleteFunc([]panel{
		{"CPU, two threads", []series{{laminaCPU, "Lamina", blue}, {"skia", "Skia", 0x8b95a5}, {"cairo", "Cairo", 0xcfd5de}}},
		{adapter, []series{{laminaGPU, "Lamina on WebGPU", blue}, {"gio-vulkan", "Gio", 0x8b95a5}}},
	}, func(p panel) bool {
		return !slices.ContainsFunc(r.Runs, func(run result) bool { return run.Engine == p.series[1].engine })
	})
	if len(panels) == 0 {
		return errors.New("-chart needs the cpu or the vulkan table")
	}
	workloads := slices.DeleteFunc(workloadNames(), func(w string) bool { return median(panels[0].series[0], w) == 0 })
	size := image.Pt(2*chartMargin+nameWidth+len(panels)*panelWidth, chartTop+len(workloads)*rowPitch+chartMargin/2)

	c := canvas{fonts: textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})}
	c.text("Milliseconds a frame at 1920×1080", chartMargin, 32, 18, 700, dark)
	c.text("Each group has its own scale. In blue, Lamina's speed over the faster peer's.", chartMargin, 56, 12, 400, grey)
	for row, w := range workloads {
		y := float64(chartTop + row*rowPitch)
		c.FillRect(geom.XYWH(chartMargin, y-4, float64(size.X-2*chartMargin), 0.5), paint.Solid(paint.RGB(0xd1d5db)))
		c.text(w, chartMargin, y+rowPitch/2-4, 13, 400, dark)
	}
	for i, p := range panels {
		left := float64(chartMargin + nameWidth + i*panelWidth)
		x := c.text(p.title, left, chartTop-22, 13, 700, dark)
		for _, s := range p.series {
			c.FillRoundRect(geom.XYWH(x+14, chartTop-27, 10, 10), 2, paint.Solid(paint.RGB(s.color)))
			x = c.text(s.label, x+28, chartTop-22, 12, 400, grey)
		}
		for row, w := range workloads {
			var times []float64
			for _, s := range p.series {
				times = append(times, median(s, w))
			}
			if slices.Min(times) == 0 {
				continue
			}
			for k, s := range p.series {
				y := float64(chartTop+row*rowPitch+rowPitch/2-4) + barPitch*(float64(k)-float64(len(times)-1)/2)
				bar := geom.XYWH(left, y-5.5, max(1, longest*times[k]/slices.Max(times)), 11)
				c.FillBox(geom.Corners(bar, 0, 2, 2, 0), paint.Solid(paint.RGB(s.color)))
				if end := c.text(number(times[k]), bar.Max.X+6, y, 11, 400, grey); k == 0 {
					c.text(number(slices.Min(times[1:])/times[0])+"×", end+8, y, 11, 700, blue)
				}
			}
		}
	}

	lamina, err := compositor.New(compositor.Options{Backend: compositor.CPU, Scale: chartScale, Background: paint.White})
	if err != nil {
		return err
	}
	defer lamina.Close()
	lamina.Root().SetPicture(c.Finish())
	img := image.NewRGBA(image.Rectangle{Max: size.Mul(chartScale)})
	frame, err := lamina.Render(img)
	if err = errors.Join(err, frame.Rejected); err != nil {
		return err
	}
	return pngfile.Write(file, img)
}
