package archive

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"errors"
	"fmt"
	"math"

	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A blobKey is a slice, which the fonts of a collection share.
type blobKey struct {
	first  *byte
	length int
}

func (w *writer) blob(data []byte) ref {
	if w.fail(within("bytes", uint64(len(data)), maxBytes)); w.err != nil {
		return 0
	}
	known := w.blobs.count
	r := w.intern(&w.blobs, data)
	if w.blobs.count > known {
		w.load.blobs += uint64(len(data))
	}
	return r
}

func (w *writer) font(f *textlayout.Font) ref {
	return w.seen.fonts.of(f, func() ref {
		file := f.File()
		if file.Data == nil {
			w.fail(f.Err())
			return 0
		}
		w.fail(w.load.addFont(file))
		blob := w.seen.blobs.of(blobKey{&file.Data[0], len(file.Data)}, func() ref { return w.blob(file.Data) })
		return w.add(&w.fonts, &fontRecord{Name: text(file.Name), File: blob, Index: uint16(file.Index)})
	})
}

func (w *writer) face(f *textlayout.Face) ref {
	return w.seen.faces.of(f, func() ref {
		r := faceRecord{Font: w.font(f.Font()), Bold: f.SyntheticBold(), Slanted: f.Slant() != 0}
		for _, c := range f.Coords() {
			r.Coords = append(r.Coords, int16(c))
		}
		return w.add(&w.faces, &r)
	})
}

func (w *writer) run(run *textlayout.GlyphRun) ref {
	return w.seen.runs.of(run, func() ref {
		w.fail(display.CheckRun(run))
		return w.intern(&w.runs, &runRecord{
			Face: w.face(run.Face), Size: run.Size, Origin: fromPoint(run.Origin), Glyphs: fromGlyphs(run.Glyphs),
			Color: fromColor(run.Color), Palette: run.Palette,
		})
	})
}

func (w *writer) stroke(s *paint.Stroke) ref {
	if w.pen == nil || !w.pen.Equal(s) {
		w.limit("dashes", len(s.Dashes))
		w.pen, w.penRef = s, w.intern(&w.pens, &penRecord{
			Width: s.Width, Hairline: s.Hairline, Cap: caps.name(&w.fault, s.Cap), Join: joins.name(&w.fault, s.Join),
			MiterLimit: s.MiterLimit, Dashes: s.Dashes, DashOffset: s.DashOffset,
		})
	}
	return w.penRef
}

func (w *writer) gradient(g *paint.Gradient) ref {
	return w.seen.gradients.of(g, func() ref {
		w.limit("stops", len(g.Stops))
		r := gradientRecord{
			Kind: kinds.name(&w.fault, g.Kind), From: fromPoint(g.From), To: fromPoint(g.To), Start: g.Start, End: g.End,
			Spread: spreads.name(&w.fault, g.Spread), Transform: fromAffine(g.Transform), Straight: g.Straight,
		}
		for _, s := range g.Stops {
			r.Offsets, r.Colors = append(r.Offsets, s.Offset), append(r.Colors, fromColor(s.Color))
		}
		return w.intern(&w.gradients, &r)
	})
}

// narrow keeps a count of pixels or retries within 32 bits, which is beyond any use.
func narrow(v int) int32 { return int32(max(math.MinInt32, min(v, math.MaxInt32))) }

func (w *writer) pattern(p *paint.Pattern) ref {
	handle := display.ImageOf(p)
	root, part := handle.Root()
	r := patternRecord{
		Image: w.image(root), Rect: fromRect(p.Rect), Fit: fits.name(&w.fault, p.Fit), Sampling: samplings.name(&w.fault, p.Sampling),
		Spread: spreads.name(&w.fault, p.Spread), Transform: fromAffine(p.Transform),
	}
	if handle != root {
		r.Part = []int32{narrow(part.Min.X), narrow(part.Min.Y), narrow(part.Max.X), narrow(part.Max.Y)}
	}
	if c, ok := p.Image.(*display.Cell); ok {
		r.Cell = &cellRecord{Slices: fromInsets(c.Slices), Column: uint8(c.Column), Row: uint8(c.Row)}
	}
	return w.intern(&w.patterns, &r)
}

func (w *writer) image(root *imagequeue.Image) ref {
	return w.seen.images.of(root, func() ref {
		if size, _ := root.Size(); root.InMemory() && root.Err() == nil {
			w.load.pixels += 4 * uint64(size.X) * uint64(size.Y)
			w.fail(w.load.check())
		}
		if w.err != nil {
			return 0
		}
		saved, err := root.Save(w.ctx, maxBytes)
		if errors.Is(err, imagequeue.ErrTooLarge) {
			err = fmt.Errorf("%w: %w", ErrTooLarge, err)
		}
		w.fail(err)
		r := imageRecord{Width: uint32(saved.Size.X), Height: uint32(saved.Size.Y), Error: recordError(saved.Err)}
		if o := saved.Options; !saved.InMemory {
			r.Source = &sourceRecord{
				Name: text(saved.Name), ColorSpace: colorSpaces.name(&w.fault, o.ColorSpace), Alpha: alphas.name(&w.fault, o.Alpha),
				FitWidth: narrow(o.Fit.X), FitHeight: narrow(o.Fit.Y), NoMips: o.NoMips, Placeholder: fromColor(root.Placeholder()), Retries: narrow(o.Retries),
			}
			if saved.Err == nil {
				r.Source.File = w.blob(saved.File)
			}
		} else if saved.Pixels != nil {
			r.Pixels = w.pixels(saved.Pixels)
		}
		return w.add(&w.images, &r)
	})
}

func (w *writer) pixels(pix []byte) ref {
	var packed bytes.Buffer
	if w.deflater == nil {
		w.deflater = must(zlib.NewWriterLevel(nil, zlib.BestSpeed))
	}
	w.deflater.Reset(&packed)
	_, err := w.deflater.Write(pix)
	w.fail(cmp.Or(err, w.deflater.Close()))
	return w.blob(packed.Bytes())
}
