package pages

import (
	"cmp"
	"fmt"
	"math"
	"os"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/svg"
)

var mapPage = Page{
	Name: "map", Title: "Map",
	Summary: "One static picture. Drag to pan, turn the wheel to zoom, and click to pick a shape.",
	build:   buildMap,
}

// A sheet is a static drawing whose shapes have tags.
type sheet struct {
	picture *picture.Picture
	// home is the part shown at first.
	home geom.Rect
	// describe names the shape with a tag other than 0, and gives its outline if that is known.
	describe func(tag uint64) (string, geom.Path)
}

func loadSheet(name string) (*sheet, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	doc, err := svg.Parse(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	drawing, err := doc.Draw(svg.Options{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if drawing.Picture.Bounds().Empty() {
		return nil, fmt.Errorf("%s draws nothing", name)
	}
	return &sheet{drawing.Picture.Static(), drawing.Picture.Bounds(), func(tag uint64) (string, geom.Path) {
		return "#" + drawing.IDs[tag-1], geom.Path{}
	}}, nil
}

// A mapView shows a sheet within a box.
type mapView struct {
	*View
	*sheet
	box                  geom.Rect
	world, mark, caption *compositor.Node
	// The sheet's point centre is in the middle of the box, enlarged by zoom.
	centre     geom.Point
	zoom, home float64
}

func buildMap(v *View) {
	const captionHeight = 30
	m := &mapView{View: v, sheet: v.assets.atlas()}
	m.box = geom.XYWH(0, 0, v.width, max(math.Floor(v.size.Y-v.bottom-v.margin()/2-captionHeight), 200))
	m.centre, m.home = m.sheet.home.Center(), min(m.box.Dx()/m.sheet.home.Dx(), m.box.Dy()/m.sheet.home.Dy())
	m.zoom = m.home

	v.rec.FillRect(m.box, solid(water))
	frame := v.addNode(v.content, geom.Pt(v.left, v.bottom))
	frame.SetClip(geom.Rounded(m.box, radius))
	// The sea moves with the sheet, unseen, so that every move damages the same area and
	// the GPU is sent nothing but the new view.
	all := m.picture.Bounds()
	v.rec.FillRect(all.Outset(1000*max(all.Dx(), all.Dy())), paint.Paint{})
	m.world = v.addNode(frame, geom.Point{})
	m.world.NewChild().SetPicture(m.picture)
	m.mark = m.world.NewChild()
	m.mark.SetHittable(false)
	m.caption = v.addNode(v.content, geom.Pt(v.left, v.bottom+m.box.Dy()+8))
	v.bottom += m.box.Dy() + captionHeight - v.margin()/2
	v.parts[frame] = Part{Pan: m.pan, Zoom: m.zoomAt, Pick: m.pick}
	m.pan(geom.Point{})
	m.pick(0)
}

func (m *mapView) pan(by geom.Point) {
	all, at := m.picture.Bounds(), m.centre.Sub(by.Mul(1/m.zoom))
	m.centre = geom.Pt(max(all.Min.X, min(at.X, all.Max.X)), max(all.Min.Y, min(at.Y, all.Max.Y)))
	m.world.SetTransform(geom.Scale(m.zoom, m.zoom).WithOffset(m.box.Center().Sub(m.centre.Mul(m.zoom))))
}

// zoomAt keeps a point of the box fixed.
func (m *mapView) zoomAt(at geom.Point, factor float64) {
	zoom := max(m.home/20, min(m.zoom*factor, m.home*10_000))
	away := at.Sub(m.box.Center())
	m.centre, m.zoom = m.centre.Add(away.Mul(1/m.zoom-1/zoom)), zoom
	m.pan(geom.Point{})
}

func (m *mapView) pick(tag uint64) {
	var name string
	var outline geom.Path
	if tag != 0 {
		name, outline = m.describe(tag)
	}
	m.rec.FillPath(outline, geom.NonZero, solid(faded(rose, 0.45)))
	m.rec.StrokePath(outline, paint.Stroke{Hairline: true, Width: 2, Join: paint.RoundJoin}, solid(rose))
	m.mark.SetPicture(m.rec.Finish().Static())
	m.rec.Text(m.fitted(cmp.Or(name, "Nothing is picked"), smallStyle, m.width), geom.Point{}, solid(m.Muted))
	m.caption.SetPicture(m.rec.Finish())
}
