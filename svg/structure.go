package svg

import (
	"cmp"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// A role is how an element takes part in drawing.
type role uint8

const (
	inert role = iota
	shapeRole
	useRole
	container
	unsupported
)

func roleOf(e *element) role {
	switch e.tag {
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		return shapeRole
	case "use":
		return useRole
	case "g", "a", "switch", "svg", "symbol":
		return container
	case "text", "flowRoot", "image", "foreignObject":
		return unsupported
	}
	return inert
}

// An instance holds what a use element says about its target's size.
type instance struct {
	size [2]length
	has  [2]bool
}

// element draws e and returns its boxes in the space of its parent. Use is nil
// unless e is the target of a use element.
func (d *drawer) element(e *element, parent *style, use *instance) boxes {
	role := roleOf(e)
	if role == inert || role == container && d.region != nil || e.tag == "symbol" && use == nil || !d.passesConditions(e) || !d.enter(e) {
		return boxes{}
	}
	defer d.leave()
	for len(d.stack) < len(d.active) {
		d.stack = append(d.stack, new(style))
	}
	s := d.stack[len(d.active)-1]
	d.compute(s, e, parent)
	if e.tag == "symbol" {
		s.hidden, s.transforms = false, transformSet{}
	}
	if s.hidden {
		return boxes{}
	}
	if role == unsupported {
		d.skipped.add(strings.Replace(e.tag, "flowRoot", "text", 1))
		return boxes{}
	}
	if d.region != nil {
		s.opacity, s.blend, s.mask, s.isolated = 1, paint.Normal, "", false
	} else if s.filtered {
		d.skipped.add("filter")
		s.isolated = true
	}
	f, ok := d.frameOf(e, s, use)
	if !ok {
		return boxes{}
	}
	outer := d.scope
	d.tagWith(e, use != nil)
	b := d.group(e, s, &f)
	d.scope = outer
	d.rec.SetTag(d.tag)
	return b
}

// group draws the content of e with its transform and effects.
func (d *drawer) group(e *element, s *style, f *frame) (b boxes) {
	view := geom.Rect{Max: d.viewport}
	m := d.matrix(s, view)
	if _, ok := m.Invert(); !ok {
		return b
	}
	d.viewport, d.ctm = f.viewport, f.inner.Then(m).Then(d.ctm)

	// Effects that depend on the content's box are pushed once that is drawn.
	var content *picture.Picture
	blends := d.blends
	boxed := s.transformBox != viewBox && !s.transforms.isEmpty()
	if s.clip != "" || s.mask != "" || boxed {
		content = d.capture(func() { b = d.content(e, s) })
		if boxed {
			m = d.matrix(s, b.transform(f.inner).of(s.transformBox, view))
		}
		if d.region != nil {
			d.region.complex = true
		}
	}

	pushes := d.pushTransform(m)
	if f.clips {
		d.rec.PushClip(geom.Box{Rect: f.clip})
		pushes++
	}
	pushes += d.pushTransform(f.inner)
	if s.blend != paint.Normal || s.isolated || s.clip != "" && d.blends > blends {
		d.rec.PushBlend(s.blend)
		pushes++
	}
	// A shape with one paint is faded through that paint, with no layer.
	if content == nil && roleOf(e) == shapeRole && (s.fill.isNone() || s.stroke.isNone()) {
		s.fillOpacity, s.strokeOpacity = s.fillOpacity*s.opacity, s.strokeOpacity*s.opacity
	} else if s.opacity < 1 {
		d.rec.PushOpacity(s.opacity)
		pushes++
	}
	if content == nil {
		b = d.content(e, s)
	} else {
		pushes += d.pushClip(s.clip, s, b) + d.pushMask(s.mask, b)
		d.rec.Picture(content)
	}
	for range pushes {
		d.rec.Pop()
	}
	if s.blend != paint.Normal {
		d.blends++
	}
	return b.transform(f.inner.Then(m))
}

// pushTransform returns how many pushes m took.
func (d *drawer) pushTransform(m geom.Affine) int {
	if m == geom.Identity() {
		return 0
	}
	d.rec.PushTransform(m)
	return 1
}

func (d *drawer) content(e *element, s *style) boxes {
	switch {
	case roleOf(e) == shapeRole:
		return d.shape(e, s)
	case e.tag == "use":
		target := d.resolveReference(e.attr("href"))
		if target == nil || d.region != nil && target.tag == "use" {
			return boxes{}
		}
		var use instance
		use.size[0], use.has[0] = d.geometry(e, s, "width")
		use.size[1], use.has[1] = d.geometry(e, s, "height")
		s.context = &[2]paintValue{s.fill, s.stroke}
		return d.element(target, s, &use)
	case e.tag == "switch":
		for child := e.first; child != nil && d.chargeBudget(1); child = child.next {
			if !d.passesConditions(child) || roleOf(child) == inert {
				continue
			}
			// Diagram editors put a drawn fallback after their HTML.
			if b := d.element(child, s, nil); child.tag != "foreignObject" {
				return b
			}
		}
		return boxes{}
	}
	return d.children(e, s)
}

func (d *drawer) children(e *element, s *style) (b boxes) {
	for child := e.first; child != nil && d.chargeBudget(1); child = child.next {
		b = b.union(d.element(child, s, nil))
	}
	return b
}

// passesConditions tests the conditional processing attributes of e.
func (d *drawer) passesConditions(e *element) bool {
	for _, a := range e.attrs {
		if a.name == "requiredExtensions" || a.name == "systemLanguage" && !d.matchesLanguage(a.value) {
			return false
		}
	}
	return true
}

func (d *drawer) matchesLanguage(languages string) bool {
	ours, _, _ := strings.Cut(cmp.Or(d.options.Language, "en"), "-")
	for tag := range strings.SplitSeq(languages, ",") {
		if language, _, _ := strings.Cut(strings.TrimSpace(tag), "-"); strings.EqualFold(language, ours) {
			return true
		}
	}
	return false
}
