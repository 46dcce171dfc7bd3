package archive

import (
	"cmp"
	"image"

	"github.com/go-text/typesetting/font"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// assets reads the blobs, fonts, images and faces. It adds up what they unpack to
// before it unpacks any.
func (r *reader) assets(m *manifest) {
	var files []textlayout.FontFile
	var images []packedImage
	readTable(r, "blob", m.Blobs, &r.blobs, func(b *[]byte) []byte {
		r.load.blobs += uint64(len(*b))
		return *b
	})
	readTable(r, "font", m.Fonts, &files, r.fontFile)
	readTable(r, "image", m.Images, &images, r.packedImage)

	for i := 0; i < len(files) && r.err == nil; i++ {
		f, err := files[i].Parse()
		r.fonts = append(r.fonts, f)
		r.fail(err)
		r.blame("font", i)
	}
	r.restoreImages(images)
	set := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
	readTable(r, "face", m.Faces, &r.faces, func(f *faceRecord) *textlayout.Face { return r.face(f, set) })
}

func (r *reader) fontFile(f *fontRecord) textlayout.FontFile {
	data, _ := find(r, "blob", r.blobs, f.File)
	file := textlayout.FontFile{Name: f.Name, Data: data, Index: int(f.Index)}
	r.fail(r.load.addFont(file))
	r.fail(r.load.checkFonts())
	return file
}

func (r *reader) face(f *faceRecord, set *textlayout.Fonts) *textlayout.Face {
	ft, ok := find(r, "font", r.fonts, f.Font)
	if !ok {
		return nil
	}
	var coords []font.VarCoord
	for _, c := range f.Coords {
		coords = append(coords, font.VarCoord(c))
	}
	face, err := set.NewFace(ft, coords, f.Bold, f.Slanted)
	r.fail(err)
	return face
}

func (r *reader) run(g *runRecord) *textlayout.GlyphRun {
	run := &textlayout.GlyphRun{Size: g.Size, Origin: r.point(g.Origin), Glyphs: r.glyphs(g.Glyphs), Color: g.Color.value(), Palette: g.Palette}
	run.Face, _ = find(r, "face", r.faces, g.Face)
	r.require(g.Size > 0, "its size is not positive")
	if r.fail(display.CheckRun(run)); r.err == nil {
		run.Ink = run.Bounds()
		r.damage = cmp.Or(r.damage, run.Err())
	}
	return run
}

func (r *reader) pen(p *penRecord) *paint.Stroke {
	r.require(p.Width > 0 || p.Hairline, "it has no width")
	return &paint.Stroke{
		Width: p.Width, Hairline: p.Hairline, Cap: caps.value(&r.fault, p.Cap), Join: joins.value(&r.fault, p.Join),
		MiterLimit: p.MiterLimit, Dashes: p.Dashes, DashOffset: p.DashOffset,
	}
}

func (r *reader) gradient(g *gradientRecord) paint.Paint {
	if r.require(len(g.Offsets) >= 2 && len(g.Offsets) == len(g.Colors), "it needs two or more offsets, and as many colours"); r.err != nil {
		return paint.Paint{}
	}
	gradient := paint.Gradient{
		Kind: kinds.value(&r.fault, g.Kind), From: r.point(g.From), To: r.point(g.To), Start: g.Start, End: g.End,
		Stops: make([]paint.Stop, len(g.Offsets)), Spread: spreads.value(&r.fault, g.Spread), Transform: r.affine(g.Transform), Straight: g.Straight,
	}
	for i, offset := range g.Offsets {
		gradient.Stops[i] = paint.Stop{Offset: offset, Color: g.Colors[i].value()}
	}
	return r.paint(gradient.Paint(), gradient.Transform)
}

// paint checks p, which was made with a transform. Making it took a zero one for
// the identity.
func (r *reader) paint(p paint.Paint, m geom.Affine) paint.Paint {
	if m == (geom.Affine{}) {
		p = p.Transform(m)
	}
	r.fail(display.CheckPaint(p))
	return p
}

func (r *reader) pattern(p *patternRecord) paint.Paint {
	handle, _ := find(r, "image", r.images, p.Image)
	if r.require(len(p.Part) == 0 || len(p.Part) == 4, "a part is not four numbers"); r.err != nil {
		return paint.Paint{}
	}
	if n := p.Part; len(n) > 0 {
		handle = handle.Sub(image.Rectangle{image.Pt(int(n[0]), int(n[1])), image.Pt(int(n[2]), int(n[3]))})
	}
	pattern := paint.Pattern{
		Image: handle, Rect: r.rect(p.Rect), Fit: fits.value(&r.fault, p.Fit), Sampling: samplings.value(&r.fault, p.Sampling),
		Spread: spreads.value(&r.fault, p.Spread), Transform: r.affine(p.Transform),
	}
	if c := p.Cell; c != nil {
		r.require(c.Column < 3 && c.Row < 3, "a cell is not one of nine")
		pattern.Image = &display.Cell{Image: handle, Slices: r.insets(c.Slices), Column: int(c.Column), Row: int(c.Row)}
	}
	return r.paint(pattern.Paint(), pattern.Transform)
}
