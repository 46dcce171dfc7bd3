package archive

import (
	"bytes"
	"fmt"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
)

// cancelCheckInterval is how many operations are encoded between checks of the context.
const cancelCheckInterval = 4096

// An opEncoder is the display.Visitor that encodes the operations of one list.
type opEncoder struct {
	writer  *writer
	encoded bytes.Buffer
	opCount int
	// record is reused, so that encoding does not allocate one for each operation.
	record opRecord
}

func (e *opEncoder) VisitShape(op *display.Op) bool {
	e.record = e.writer.op(op)
	e.writer.setShape(&e.record, op.Shape)
	return e.appendRecord()
}

func (e *opEncoder) VisitGroup(op *display.Op, group *display.Group) bool {
	e.record = e.writer.op(op)
	e.record.Group = e.writer.group(group)
	return e.appendRecord()
}

// appendRecord encodes e.record, and reports whether the writer is still without an error.
func (e *opEncoder) appendRecord() bool {
	w := e.writer
	if e.opCount%cancelCheckInterval == 0 {
		w.fail(w.ctx.Err())
	}
	e.opCount++
	w.fail(encoding.MarshalToBuffer(&e.record, &e.encoded))
	w.fail(within("bytes", uint64(e.encoded.Len()), maxBytes))
	return w.err == nil
}

// op returns the record of op's transform, paint and tag.
func (w *writer) op(op *display.Op) opRecord {
	r := opRecord{Transform: fromAffine(op.Transform), Color: fromColor(op.Paint.Color()), Tag: op.Tag}
	if g := op.Paint.Gradient(); g != nil {
		r.Gradient = w.gradient(g)
	} else if p := op.Paint.Pattern(); p != nil {
		r.Pattern = w.pattern(p)
	}
	return r
}

// setShape stores shape, which is not a group, in r.
func (w *writer) setShape(r *opRecord, shape display.Shape) {
	switch s := shape.(type) {
	case *display.Box:
		r.Box = w.box(s)
	case *display.Shadow: // its colour is the op's
		r.Shadow = &shadowRecord{
			Rect: fromRect(s.Box.Rect), Radii: fromRadii(s.Box.Radii),
			Offset: fromPoint(s.Offset), Sigma: s.Sigma, Spread: s.Spread, Inset: s.Inset,
		}
	case *display.Fill:
		r.Fill = w.fill(s)
	case *display.Stroke:
		r.Stroke = &strokeRecord{Path: w.path(s.Path), Pen: w.stroke(&s.Stroke), Aliased: w.noteAliased(s.Aliased)}
	case display.Glyphs:
		r.Text = &textRecord{Run: w.run(s.GlyphRun)}
	case display.VectorGlyphs:
		r.Text = &textRecord{Run: w.run(s.GlyphRun), Vector: true}
	default:
		w.fail(fmt.Errorf("unknown shape %T", s))
	}
}

func (w *writer) box(b *display.Box) *boxRecord {
	r := &boxRecord{Rect: fromRect(b.Rect), Radii: fromRadii(b.Radii), Snap: snaps.name(&w.fault, b.Snap)}
	if b.Border != nil {
		r.Border = fromInsets(*b.Border)
	}
	return r
}

func (w *writer) fill(f *display.Fill) *fillRecord {
	return &fillRecord{Path: w.path(f.Path), Rule: rules.name(&w.fault, f.Rule), Aliased: w.noteAliased(f.Aliased)}
}

// noteAliased returns aliased, and raises the file's version if it is true.
func (w *writer) noteAliased(aliased bool) bool {
	if aliased {
		w.version = max(w.version, aliasedVersion)
	}
	return aliased
}

func (w *writer) path(p geom.Path) ref {
	encode := func() ref {
		var r pathRecord
		r, w.points = fromPath(p, w.points)
		return w.intern(&w.paths, &r)
	}
	// Encoding a short path again costs less than remembering every one.
	if len(p.Points()) <= 64 {
		return encode()
	}
	return w.seen.paths.of(p, encode)
}

func (w *writer) group(g *display.Group) *groupRecord {
	r := &groupRecord{
		Content: w.picture(g.Content), Filters: w.filters(g.Filters), MaskMode: maskModes.name(&w.fault, g.MaskMode),
		Transparency: g.Transparency, Blend: blends.name(&w.fault, g.Blend), Isolate: g.Isolate, Backdrop: w.filters(g.Backdrop),
	}
	switch clip := g.Clip.(type) {
	case nil:
	case *display.Box:
		r.ClipBox = w.box(clip)
	case *display.Fill:
		r.ClipPath = w.fill(clip)
	default:
		w.fail(fmt.Errorf("unknown clip %T", clip))
	}
	if g.Mask != nil {
		r.Mask = w.picture(g.Mask)
	}
	if g.BackdropBox != nil {
		r.BackdropBox = w.box(g.BackdropBox)
		w.version = max(w.version, backdropBoxVersion)
	}
	if n := g.Node; n != nil {
		r.Node = &nodeRecord{Snap: n.Snap, Animating: n.Animating, Scrolled: n.Scrolled, OnPixel: n.OnPixel, Rounded: n.Rounded, Scale: n.Scale}
	}
	return r
}

func (w *writer) filters(filters []paint.Filter) (records []filterRecord) {
	w.limit("filters", len(filters))
	for _, filter := range filters {
		var r filterRecord
		switch f := filter.(type) {
		case paint.Blur:
			r = filterRecord{Kind: blurFilter, Sigma: float64(f)}
		case paint.DropShadow:
			r = filterRecord{Kind: shadowFilter, Sigma: f.Sigma, Offset: fromPoint(f.Offset), Color: fromColor(f.Color)}
		case paint.ColorMatrix:
			r.Kind = matrixFilter
			for i := range 20 {
				r.Matrix = append(r.Matrix, float64(f[i/5][i%5]))
			}
		default:
			w.fail(fmt.Errorf("unknown filter %T", f))
		}
		records = append(records, r)
	}
	return records
}
