package ui

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

const (
	historyLength, barPitch = 80, 3
	plotWidth, plotHeight   = historyLength * barPitch, 56
	graphWidth, graphHeight = plotWidth + 2*panelPad, 398
)

var stages = []struct {
	name  string
	color paint.Color
	time  func(metrics.Times) time.Duration
}{
	{"diff", amber, func(t metrics.Times) time.Duration { return t.Diff }},
	{"upload", rose, func(t metrics.Times) time.Duration { return t.Upload }},
	{"compile", violet, func(t metrics.Times) time.Duration { return t.Compile }},
	{"draw", teal, func(t metrics.Times) time.Duration { return t.Execute }},
	{"show", sky, func(t metrics.Times) time.Duration { return t.Present }},
}

// drawGraph shows the times of the latest frames, and how full each cache is.
func (in *instruments) drawGraph() {
	at := geom.Pt(in.area.Max.X-graphWidth-panelMargin, max(in.area.Max.Y-graphHeight-panelMargin, in.area.Min.Y))
	defer in.present(in.graph, at)
	if !in.graphing {
		return
	}
	const left = panelPad
	labelRight := func(text string, style textlayout.Style, y float64, c paint.Color) {
		in.label(text, style, graphWidth-panelPad-in.layout(text, style).Size().X, y, c)
	}
	ink, muted := panelTheme.Ink, panelTheme.Muted
	in.panel(graphWidth, graphHeight)
	in.label("FRAME TIME", captionStyle, left, 22, muted)
	labelRight(strings.ToUpper(in.c.Info().Backend.String()), captionStyle, 22, teal)

	totals := make([]time.Duration, max(len(in.history), 1))
	for i, t := range in.history {
		totals[i] = t.Total
	}
	slices.Sort(totals)
	end := in.label(milliseconds(totals[len(totals)/2]), textlayout.Style{Size: 24, Weight: 500}, left, 48, ink)
	in.label("median", smallStyle, math.Ceil(end)+6, 52, muted)
	labelRight("worst "+milliseconds(totals[len(totals)-1]), smallStyle, 52, muted)
	in.plot(left, 72, totals[len(totals)*9/10])

	x := float64(left)
	for _, s := range stages {
		in.rec.FillRoundRect(geom.XYWH(x, 140, 6, 6), 2, solid(s.color))
		x = math.Ceil(in.label(s.name, textlayout.Style{Size: 11}, x+10, 143, muted)) + 11
	}

	in.label("CACHES", captionStyle, left, 176, muted)
	labelRight("MiB used, of budget", textlayout.Style{Size: 11}, 176, muted)
	c := &in.last.Caches
	for i, row := range []struct {
		name string
		*metrics.Cache
	}{
		{"Glyph atlas", &c.GlyphAtlas}, {"Colour atlas", &c.ColorAtlas}, {"Colour glyphs", &c.ColorPictures}, {"Path atlas", &c.PathAtlas},
		{"Paths", &c.CompiledPaths}, {"Runs", &c.Runs}, {"Layers", &c.Layers}, {"Images", &c.Images},
		{"Documents", &c.Documents},
	} {
		y := 199 + 22*float64(i)
		in.label(row.name, smallStyle, left, y, ink)
		bar := geom.XYWH(left+86, y-2, 84, 4)
		in.rec.FillRoundRect(bar, 2, solid(panelTheme.Line))
		bar.Max.X = bar.Min.X + math.Ceil(bar.Dx()*min(float64(row.Bytes)/float64(max(row.Budget, 1)), 1))
		in.rec.FillRoundRect(bar, 2, solid(panelTheme.Accent))
		labelRight(fmt.Sprintf("%.1f / %d", float64(row.Bytes)/(1<<20), row.Budget>>20), smallStyle, y, muted)
	}
}

// plot records a bar for each frame, on a scale that holds a time. Longer ones are cut.
func (in *instruments) plot(left, top float64, hold time.Duration) {
	full := time.Millisecond
	for full < hold {
		full *= 2
	}
	in.rec.FillRect(geom.XYWH(left, top, plotWidth, plotHeight), solid(panelTheme.Surface))
	for i, t := range in.history {
		x, y := left+float64((historyLength-len(in.history)+i)*barPitch), top+plotHeight
		for _, s := range stages {
			height := min(plotHeight*s.time(t).Seconds()/full.Seconds(), y-top)
			y -= height
			in.rec.FillRect(geom.XYWH(x, y, barPitch-1, height), solid(s.color))
		}
	}
	scale := in.layout(full.String(), textlayout.Style{Size: 10})
	in.rec.FillRect(geom.XYWH(left, top, math.Ceil(scale.Size().X)+8, 16), solid(panelTheme.Surface))
	in.rec.Text(scale, geom.Pt(left+4, top+2), solid(panelTheme.Muted))
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }
