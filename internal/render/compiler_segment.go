package render

import (
	"github.com/lamina-gfx/lamina/internal/cache/atlas"
	"github.com/lamina-gfx/lamina/internal/frame"
)

// minOpaqueArea is the smallest area worth telling an executor that it may skip.
const minOpaqueArea = 2048

// setPaint makes the following instances use the picture's paint with this number.
func (c *PictureCompiler) setPaint(paint uint32) {
	if paint != c.segmentPaint {
		c.endSegment()
		c.segmentPaint = paint
	}
}

// addInstance appends the part of bounds that is in the window, with source at its top left.
func (c *PictureCompiler) addInstance(color frame.Color, source frame.Source, bounds frame.Rect) {
	if c.segment[c.segmentLength].Set(color, source, bounds, &c.window) {
		c.segmentLength++
		if c.segmentLength == maxSegment {
			c.endSegment()
		}
	}
}

// addMoved appends s in color, moved by (x, y).
func (c *PictureCompiler) addMoved(s *frame.Instance, color frame.Color, x, y int32) {
	x0, y0, x1, y1, w := int32(s.X0)+x, int32(s.Y0)+y, int32(s.X1)+x, int32(s.Y1)+y, &c.window
	if x0 < w.X0 || y0 < w.Y0 || x1 > w.X1 || y1 > w.Y1 {
		c.addInstance(color, s.Source, frame.Rect{X0: x0, Y0: y0, X1: x1, Y1: y1})
		return
	}
	to := &c.segment[c.segmentLength]
	to.X0, to.Y0, to.X1, to.Y1, to.Color, to.Source = int16(x0), int16(y0), int16(x1), int16(y1), color, s.Source
	if x0 < x1 && y0 < y1 {
		c.segmentLength++
		if c.segmentLength == maxSegment {
			c.endSegment()
		}
	}
}

// endSegment stores the instances collected as an item of the picture.
func (c *PictureCompiler) endSegment() {
	if c.segmentLength == 0 {
		return
	}
	picture, segment := c.picture, c.segment[:c.segmentLength]
	item := pictureItem{instances: c.resources.pictures.arena.store(segment), paint: c.segmentPaint}
	x0, y0, x1, y1 := int32(segment[0].X0), int32(segment[0].Y0), int32(segment[0].X1), int32(segment[0].Y1)
	for i := 1; i < len(segment); i++ {
		s := &segment[i]
		x0, y0, x1, y1 = min(x0, int32(s.X0)), min(y0, int32(s.Y0)), max(x1, int32(s.X1)), max(y1, int32(s.Y1))
	}
	item.bounds = shortRect{int16(x0), int16(y0), int16(x1), int16(y1)}

	opaque, largestArea := item.paint == 0 || picture.rare.paints[item.paint-1].Opaque, int64(minOpaqueArea)
	// recentPages holds the kinds and pages that have been listed, inverted.
	var recentPages [32]uint16
	for i := range segment {
		s := &segment[i]
		switch page := uint16(s.Source >> 16); {
		case recentPages[page%32] == ^page:
		case s.Source != frame.SolidSource:
			recentPages[page%32] = ^page
			picture.pages = atlas.AddRef(picture.pages, c.resources.pages.Ref(s.Source))
		case opaque && s.Color.Alpha() == 255:
			if area := int64(int32(s.X1)-int32(s.X0)) * int64(int32(s.Y1)-int32(s.Y0)); area > largestArea {
				item.opaque, largestArea = shortRect{s.X0, s.Y0, s.X1, s.Y1}, area
			}
		}
	}
	c.segmentLength, picture.items = 0, append(picture.items, item)
}
