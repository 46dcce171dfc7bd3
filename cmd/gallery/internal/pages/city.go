package pages

import (
	"fmt"
	"math"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// The city is a warped grid of blocks, each of which has a ring of eight plots.
const (
	cityPaths = 100_000
	// cityRadius is in blocks, which are blockSide apart.
	cityRadius, blockSide = 72, 100.0
	// An avenue bounds each district, which is this many blocks on a side.
	districtSide = 6
)

var (
	water, land, park = paint.RGB(0xb5d6ee), paint.RGB(0xfdfcf8), paint.RGB(0xbfe0b2)
	yard, avenue      = paint.RGB(0xeeeae1), paint.RGB(0xf5c26b)
	roofs             = []paint.Color{paint.RGB(0xd5cabd), paint.RGB(0xcfc2b4), paint.RGB(0xdccfc0), paint.RGB(0xc9c6cf), paint.RGB(0xdfbfae)}
)

// warp maps a position in blocks to the sheet.
func warp(u, v float64) geom.Point {
	const middle = 1000 // noise needs positive coordinates
	wave := func(seed uint64, x float64) float64 { return noise(seed, middle+x/14) * 3 }
	return geom.Pt(u+wave(1, v)+wave(2, u+v)/3, v+wave(3, u)+wave(4, u-v)/3).Mul(blockSide)
}

// inset returns a rectangle of blocks on the sheet.
func inset(b *geom.Builder, r geom.Rect) geom.Path {
	b.MoveTo(warp(r.Min.X, r.Min.Y))
	b.LineTo(warp(r.Max.X, r.Min.Y))
	b.LineTo(warp(r.Max.X, r.Max.Y))
	b.LineTo(warp(r.Min.X, r.Max.Y))
	b.Close()
	return b.Path()
}

// river returns the row of the river at a column.
func river(u float64) float64 { return 3 + 5*noise(9, 1000+u/11) }

// city returns a sheet of cityPaths paths, and the names of its districts.
func city(fonts *textlayout.Fonts) *sheet {
	var r picture.Recorder
	var b geom.Builder
	var plots []geom.Path
	paths := 0
	fill := func(path geom.Path, c paint.Color) {
		r.FillPath(path, geom.NonZero, solid(c))
		paths++
	}
	stroke := func(s paint.Stroke, c paint.Color, from, to float64, at func(float64) geom.Point) {
		b.MoveTo(at(from))
		for t := from + 0.25; t <= to; t += 0.25 {
			b.LineTo(at(t))
		}
		r.StrokePath(b.Path(), s, solid(c))
		paths++
	}

	b.AddBox(geom.Ellipse(around(geom.Point{}, (cityRadius+4)*blockSide)))
	fill(b.Path(), land)
	stroke(paint.Stroke{Width: 1.1 * blockSide, Join: paint.RoundJoin}, water, -cityRadius-9, cityRadius+9,
		func(u float64) geom.Point { return warp(u, river(u)) })
	for k := -cityRadius + districtSide; k < cityRadius; k += districtSide {
		line, half := float64(k), math.Floor(math.Sqrt(cityRadius*cityRadius-float64(k*k)))
		s := paint.Stroke{Hairline: true, Width: 2, Join: paint.BevelJoin}
		stroke(s, avenue, -half, half, func(t float64) geom.Point { return warp(line, t) })
		stroke(s, avenue, -half, half, func(t float64) geom.Point { return warp(t, line) })
	}

	// Blocks are built ever more sparsely outwards, in rings, until there are enough paths.
	for ring := 0; paths < cityPaths; ring++ {
		for i := 0; i < 4*cityRadius*cityRadius && paths < cityPaths; i++ {
			u, v := float64(i%(2*cityRadius)-cityRadius), float64(i/(2*cityRadius)-cityRadius)
			luck := scramble(uint64(i))
			if int(math.Hypot(u+0.5, v+0.5)+float64(luck>>8%6))/8 != ring || math.Abs(v+0.5-river(u+0.5)) < 1.25 {
				continue
			}
			block := geom.XYWH(u, v, 1, 1).Outset(-0.08)
			if luck%13 == 0 {
				fill(inset(&b, block), park)
				continue
			}
			fill(inset(&b, block), yard)
			for _, at := range []int{0, 1, 2, 3, 5, 6, 7, 8}[:min(8, cityPaths-paths)] {
				luck = scramble(luck)
				share := func(shift int) float64 { return 0.012 + 0.05*float64(luck>>shift&15)/15 }
				plot := geom.XYWH(float64(at%3)*0.28, float64(at/3)*0.28, 0.28, 0.28).Add(block.Min)
				plots = append(plots, inset(&b, geom.LTRB(plot.Min.X+share(0), plot.Min.Y+share(4), plot.Max.X-share(8), plot.Max.Y-share(12))))
				r.SetTag(uint64(len(plots)))
				fill(plots[len(plots)-1], roofs[luck>>16%uint64(len(roofs))])
				r.SetTag(0)
			}
		}
	}
	nameDistricts(&r, fonts)
	return &sheet{r.Finish().Static(), around(warp(0, 1), 6*blockSide), func(tag uint64) (string, geom.Path) {
		return fmt.Sprintf("Building %d of %d", tag, len(plots)), plots[tag-1]
	}}
}

func nameDistricts(r *picture.Recorder, fonts *textlayout.Fonts) {
	first := []string{"Ash", "Brook", "Clay", "Elm", "Fen", "High", "Mill", "North", "Oak", "Stone", "West", "Wool"}
	second := []string{"bank", "bridge", "field", "ford", "gate", "haven", "hill", "market", "mead", "wick"}
	const side = 2 * cityRadius / districtSide
	for i := range side * side {
		u, v := (float64(i%side)+0.5)*districtSide-cityRadius, (float64(i/side)+0.5)*districtSide-cityRadius
		if luck := scramble(uint64(i) + 77); math.Hypot(u, v) < cityRadius*0.8 {
			name := first[luck%uint64(len(first))] + second[luck>>8%uint64(len(second))]
			l := fonts.Layout(name, textlayout.Style{Size: 34, Weight: 500, LetterSpacing: 2})
			r.VectorText(l, warp(u, v).Sub(l.Size().Mul(0.5)), solid(night).Fade(0.8))
		}
	}
}
