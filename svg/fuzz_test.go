package svg_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/fuzztest"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/svg"
)

func FuzzDocument(f *testing.F) {
	for _, body := range []string{
		`<rect id="a" x="1" y="1e0" width="50%" height="2em" rx="3" stroke="hsl(1turn 5% 9%)" stroke-dasharray="1e-1 2" pathLength="9e1"/>`,
		`<path id="a" d="M1 1C9 1e1 2 9 9 9A3 4 5 1 0 2 2z" stroke="rgb(1,2,3)" stroke-width="1e1" stroke-linejoin="round" vector-effect="non-scaling-stroke"/>`,
		`<g opacity=".5" transform="rotate(9 1 1)scale(1e1)skewX(8)matrix(1 0 0 1 0 0)"><circle r="1e0"/><line x2="9" stroke="#123"/></g>`,
		`<symbol id="a" viewBox="0 0 1e1 9" preserveAspectRatio="xMinYMax slice"><ellipse rx="4" ry="3" fill="context-fill"/></symbol><use href="#a" width="9"/>`,
		`<linearGradient id="a" x2="1e0" spreadMethod="reflect"><stop stop-color="red"/><stop offset="1"/></linearGradient>` +
			`<radialGradient id="b" href="#a" fx=".1" r="1e0" gradientTransform="scale(2)"/><polygon points="0,0 9,0 5,9" fill="url(#b) red"/>`,
		`<clipPath id="c" clipPathUnits="objectBoundingBox"><circle r="1"/><use href="#a"/></clipPath><mask id="m" x="0"><rect width="9" height="9" fill="#fff"/></mask>` +
			`<rect id="a" width="9" height="9" clip-path="url(#c)" mask="url(#m)"/>`,
		`<style>@media screen{g>.a:not(#b),*~[x^="1"]:first-child{--c:hwb(9 1% 2%);fill:var(--c,var(--color0))!important}}</style><g><circle class="a" r="9"/></g>`,
		`<rect width="9" height="9" style="clip-path:inset(1px round 2px) fill-box;mix-blend-mode:hue;transform:translate(1px,5%);transform-origin:left top;transform-box:stroke-box"/>`,
		`<path style="d:path('M0 0h9v9');clip-path:polygon(evenodd,0 0,9px 0,0 9px);paint-order:stroke;font-size:2rem;stroke:currentColor"/>`,
		`<style>@layer a,b.c;@supports not (a:b){@media (1px&lt;width&lt;=9em),print{g{&amp;:has(>:nth-child(2n+1 of a)){rotate:x 1deg}}}}</style><g><a/></g>`,
		`<rect width="clamp(1px,round(up,50%,2px)*sin(1),9em)" height="9" fill="color-mix(in lch longer hue,oklch(from currentColor l none h) 9%,color(xyz 1 1 0))"/>`,
		`<switch><g systemLanguage="fr"/><svg x="1" width="9" overflow="visible"><polyline points="1 1 5 5 9 1" clip-path="circle(40% at 1px 2px)"/></svg></switch>`,
	} {
		f.Add(`<svg viewBox="0 0 16 16">` + body + `</svg>`)
	}
	f.Add(`<?xml version="1.0" encoding="latin1"?><!DOCTYPE svg [<!ENTITY a "9"><!ENTITY b "<s:circle r='&a;'/>">]>` +
		`<s:svg xmlns:s="http://www.w3.org/2000/svg"><!-- c -->&b;&#65;<s:style><![CDATA[*{fill:red}]]></s:style></s:svg>`)

	f.Fuzz(func(t *testing.T, text string) {
		fuzztest.Frugal(t)
		doc, err := svg.Parse(strings.NewReader(text))
		if err != nil {
			return
		}
		if size := doc.Size(); !size.Finite() || size.X < 0 || size.Y < 0 {
			t.Errorf("the size is %v", size)
		}
		for _, id := range []string{"", "a"} {
			if id != "" && !doc.Has(id) {
				continue
			}
			d, err := doc.Draw(svg.Options{ID: id, Size: geom.Pt(fuzztest.Side, fuzztest.Side), Palette: []paint.Color{paint.White}})
			if err == nil {
				_ = fuzztest.Draw(t, d.Picture, geom.Identity()) // a product of transforms may overflow
			} else if !errors.Is(err, svg.ErrLimit) {
				t.Error(err)
			}
		}
	})
}

func FuzzPathData(f *testing.F) {
	for _, d := range []string{
		"M1 2 3 4L5,6H7V8z", "m1-2.5.5 1e1l1e-1 2h3v4Zl1 1", "M0 0C1 2 3 4 5 6S7 8 9 1e1s1 2 3 4", "M0 0Q9 2e1 3 4T5 6t7 8",
		"M9 9A5 1e1 30 1 0 20 20a1e-1 1 0 011 1",
	} {
		f.Add(d)
	}
	f.Fuzz(func(t *testing.T, d string) {
		fuzztest.Frugal(t)
		path, err := svg.ParsePath(d)
		if err == nil && !path.Bounds().Finite() {
			t.Errorf("the bounds are %v", path.Bounds())
		}
		var r picture.Recorder
		r.FillPath(path, geom.EvenOdd, paint.Solid(paint.Black))
		r.StrokePath(path, paint.Stroke{Width: 3, Join: paint.RoundJoin, Cap: paint.SquareCap}, paint.Solid(paint.White))
		r.StrokePath(path, paint.Stroke{Width: 1, Dashes: []float64{2, 3}}, paint.Solid(paint.Black))
		if rejected := fuzztest.Draw(t, r.Finish(), geom.Identity()); err == nil && rejected != nil {
			t.Error(rejected)
		}
	})
}
