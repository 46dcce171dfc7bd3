package scene

import (
	"image/color"
	"reflect"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/lamina-gfx/lamina/fynedriver/internal/text"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/paint"
)

// A look is all that a picture is made from. An object is recorded again only when
// its look differs, however often it is refreshed.
type look struct {
	size         geom.Point
	fill, stroke paint.Color
	width        float64
	// n holds what else the kind of object has.
	n    [4]float64
	text text.Key
}

// A leaf is the state of an object that draws.
type leaf struct {
	look     look
	recorded bool
	// line is the measure of a text. source or pixels is the content of an image.
	line   text.Line
	source string
	pixels *imagequeue.Image
}

func (l *leaf) free() {
	if l.pixels != nil {
		l.pixels.Free()
	}
	l.pixels, l.source = nil, ""
}

// draw brings the picture of e up to date and may adjust its offset. It reports
// whether the object is of a kind that draws.
func (s *Scene) draw(e *element, offset *geom.Point) bool {
	switch o := e.obj.(type) {
	case *canvas.Text:
		s.drawText(e, o, offset)
	case *canvas.Rectangle:
		s.drawRectangle(e, o, offset)
	case *canvas.Circle:
		s.drawCircle(e, o)
	case *canvas.Line:
		s.drawLine(e, o, offset)
	case *canvas.Arc:
		s.drawArc(e, o)
	case *canvas.Polygon:
		s.drawPolygon(e, o)
	case *canvas.LinearGradient:
		s.drawLinear(e, o)
	case *canvas.RadialGradient:
		s.drawRadial(e, o)
	case *canvas.Image:
		s.drawImage(e, o, offset)
	case *canvas.Raster:
		s.drawRaster(e, o)
	default:
		return false
	}
	return true
}

func (e *element) state() *leaf {
	if e.leaf == nil {
		e.leaf = new(leaf)
	}
	return e.leaf
}

// differs gives e a look, and reports whether it must be recorded.
func (e *element) differs(l look) bool {
	state := e.state()
	if state.recorded && state.look == l {
		return false
	}
	state.look, state.recorded = l, true
	return true
}

// finish gives e what has been recorded.
func (s *Scene) finish(e *element) {
	s.Counts.Recorded++
	e.node.SetPicture(s.recorder.Finish())
}

func (s *Scene) drawText(e *element, t *canvas.Text, offset *geom.Point) {
	key := text.Key{Text: t.Text, Size: t.TextSize, Style: t.TextStyle, Font: s.font(t.TextStyle, t.FontSource)}
	if e.overridden && t.FontSource == nil {
		if th := theme.CurrentForWidget(t); reflect.TypeOf(th).Kind() == reflect.Pointer {
			key.Font = s.text.Themed(th, true, t.TextStyle)
		}
	}
	ink := t.Color
	if ink == nil {
		ink = themeColor(theme.ColorNameForeground, t)
	}
	if l := (look{fill: Color(ink), text: key}); e.differs(l) {
		line := s.text.Line(key)
		if e.leaf.line = line; line.Layout != nil {
			s.recorder.Text(line.Layout, geom.Pt(0, s.ceil(line.Baseline)-line.Layout.Baseline()), paint.Solid(l.fill))
		}
		s.finish(e)
	}
	room := e.size.Subtract(e.leaf.line.Size)
	switch t.Alignment {
	case fyne.TextAlignCenter:
		offset.X += float64(room.Width) / 2
	case fyne.TextAlignTrailing:
		offset.X += float64(room.Width)
	}
	offset.Y += float64(max(room.Height, 0)) / 2
}

func themeColor(name fyne.ThemeColorName, obj fyne.CanvasObject) color.Color {
	return theme.CurrentForWidget(obj).Color(name, fyne.CurrentApp().Settings().ThemeVariant())
}

// Color converts a colour, of which nil is transparent. It does not allocate.
func Color(c color.Color) paint.Color {
	switch c := c.(type) {
	case nil:
		return paint.Transparent
	case color.NRGBA:
		return c
	case *color.NRGBA:
		return *c
	}
	r, g, b, a := c.RGBA()
	if a == 0 {
		return paint.Transparent
	}
	// Programs often write straight colours in a color.RGBA.
	straight := func(v uint32) uint8 { return uint8(min(v, a) * 0xffff / a >> 8) }
	return paint.Color{R: straight(r), G: straight(g), B: straight(b), A: uint8(a >> 8)}
}
