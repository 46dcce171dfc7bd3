package svg

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"sync"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// Draw makes a picture of the document, or of one element. Its cost follows what
// is drawn, not the size of the document.
func (doc *Document) Draw(o Options) (Drawing, error) {
	target := doc.root
	if o.ID != "" {
		if target = doc.ids[o.ID]; target == nil {
			return Drawing{}, fmt.Errorf("svg: no element has the id %q", o.ID)
		}
	}
	if !o.Size.Finite() || o.Size.X < 0 || o.Size.Y < 0 {
		return Drawing{}, fmt.Errorf("svg: invalid size %g×%g", o.Size.X, o.Size.Y)
	}
	if o.ColorScheme > Dark {
		return Drawing{}, fmt.Errorf("svg: invalid ColorScheme %d", o.ColorScheme)
	}
	if o.MaxDrawn > 0 && target.weight > o.MaxDrawn {
		return Drawing{}, fmt.Errorf("svg: %w", errExplosion(o.MaxDrawn))
	}
	if o.Size.X == 0 || o.Size.Y == 0 {
		switch own := doc.Size(); {
		case o.Size == geom.Point{} || own.X == 0 || own.Y == 0:
			o.Size = own
		case o.Size.X == 0:
			o.Size.X = o.Size.Y * own.X / own.Y
		default:
			o.Size.Y = o.Size.X * own.Y / own.X
		}
	}
	d := newDrawer(doc, o)
	p := d.document(target)
	if err := errors.Join(d.err, p.Err()); err != nil {
		return Drawing{}, fmt.Errorf("svg: %w", err)
	}
	return Drawing{p, d.skipped, d.ids, d.usesColor}, nil
}

// A drawer walks the elements and records them, for one call of Draw.
type drawer struct {
	styleResolver
	scope
	paints      paintResolver
	stack       []*style // scratch for the styles of the active elements
	builder     geom.Builder
	lastStroked struct {
		outline
		asPath geom.Path
	}

	ids    []string
	tags   map[*element]uint64
	blends int // how many have been recorded
}

// A scope says where an element is drawn.
type scope struct {
	rec      *picture.Recorder
	viewport geom.Point
	// ctm maps to the viewport, or to the user of the clip path being drawn.
	ctm geom.Affine
	// region is set within a clip path, where only geometry counts.
	region *clipRegion
	tag    uint64
}

func newDrawer(doc *Document, o Options) *drawer {
	d := &drawer{
		doc: doc, options: o, base: initial, skipped: slices.Clone(doc.skipped),
		viewport: o.Size, ctm: geom.Identity(),
		tags: map[*element]uint64{}, styles: map[*element]*style{},
		// The weight accounts for all but what cycles and variables add.
		budget: 4*doc.root.weight + 1<<20,
	}
	d.paints = paintResolver{&d.styleResolver, map[gradientKey]*gradient{}}
	if o.MaxDrawn > 0 && o.MaxDrawn < d.budget/4 {
		d.budget = 4 * o.MaxDrawn
	}
	d.base.screen, d.base.preferredScheme = o.Size, o.ColorScheme
	if o.CurrentColor != nil {
		d.base.color.value = newCSSColor(color.NRGBAModel.Convert(o.CurrentColor).(paint.Color))
	}
	d.media = mediaEnvironment{units: d.base.units, scheme: o.ColorScheme, skipped: &d.skipped}
	return d
}

// tagWith tags what is drawn from now on with the id of e, if it has one. The copies that
// use elements make keep the tag of the use, where there is one.
func (d *drawer) tagWith(e *element, used bool) {
	id := e.attr("id")
	if id == "" || used && d.tag != 0 {
		return
	}
	if d.tags[e] == 0 {
		d.ids = append(d.ids, id)
		d.tags[e] = uint64(len(d.ids))
	}
	d.tag = d.tags[e]
	d.rec.SetTag(d.tag)
}

var recorders = sync.Pool{New: func() any { return new(picture.Recorder) }}

// capture returns a picture of what draw records.
func (d *drawer) capture(draw func()) *picture.Picture {
	outer := d.scope
	d.rec = recorders.Get().(*picture.Recorder)
	d.rec.SetTag(d.tag)
	draw()
	p := d.rec.Finish()
	recorders.Put(d.rec)
	d.scope = outer
	return p
}

// document draws the root, or another element within the root's viewport.
func (d *drawer) document(target *element) *picture.Picture {
	root, s := d.doc.root, d.styleOf(d.doc.root)
	viewport := geom.Rect{Max: d.options.Size}
	whole := d.options.ID == ""
	p := d.capture(func() {
		if whole && s.background.kind != noPaint && !s.hidden {
			d.rec.FillRect(viewport, paint.Solid(d.resolveColor(s.background, s)))
		}
		if target == root {
			d.element(root, &d.base, nil)
		} else if f, ok := d.rootFrame(s); ok {
			d.viewport, d.ctm = f.viewport, f.inner
			d.rec.PushTransform(f.inner)
			full := percentLength(1)
			d.element(target, s, &instance{[2]length{full, full}, [2]bool{true, true}})
		}
	})
	clip := whole && overflows(p, viewport)
	if !clip && d.blends == 0 {
		return p
	}
	return d.capture(func() {
		if clip {
			d.rec.PushClip(geom.Box{Rect: viewport})
		}
		if d.blends > 0 {
			d.rec.PushBlend(paint.Normal)
		}
		d.rec.Picture(p)
	})
}
