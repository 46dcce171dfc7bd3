package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/picture"
)

// isArchive asks the reader of archives about the first bytes of r.
func isArchive(r *bufio.Reader) bool {
	start, _ := r.Peek(16)
	_, err := picture.Read(bytes.NewReader(start))
	return !errors.Is(err, picture.ErrNotArchive)
}

// loadArchive frames a picture by its bounds, which for a snapshot are its target's.
func loadArchive(name string, r io.Reader, width float64) (artwork, error) {
	p, err := picture.Read(r)
	if err != nil {
		return artwork{}, fmt.Errorf("%s: %w", name, err)
	}
	bounds, scale := p.Bounds(), 1.0
	switch {
	case bounds.Empty():
		return artwork{}, fmt.Errorf("%s: the picture is empty", name)
	case width > 0:
		scale = width / bounds.Dx()
	default: // it keeps its offset from the pixel grid
		bounds = geom.Rect{Min: bounds.Min.Floor(), Max: geom.Pt(math.Ceil(bounds.Max.X), math.Ceil(bounds.Max.Y))}
	}
	art := artwork{picture: p, size: bounds.Max.Sub(bounds.Min).Mul(scale), archived: true}
	if m := geom.Translate(-bounds.Min.X, -bounds.Min.Y).Then(geom.Scale(scale, scale)); m != geom.Identity() {
		var rec picture.Recorder
		rec.PushTransform(m)
		rec.Picture(p)
		art.picture = rec.Finish()
	}
	return art, nil
}

// saveRestored is savePicture for a picture whose faults are part of what was saved.
func saveRestored(j *job, p *picture.Picture, canvas *image.RGBA, name string) error {
	c, err := compositor.New(compositor.Options{Backend: j.backend})
	if err != nil {
		return err
	}
	defer c.Close()
	c.Root().SetPicture(p)
	frame, err := c.RenderSettled(context.Background(), canvas)
	if err != nil {
		return err
	}
	if frame.Rejected != nil {
		say(j.stderr, "gallery render: %s: the picture has a fault: %q", j.operand, frame.Rejected)
	}
	return writePNG(name, canvas)
}

// saveArchive writes the frame that a target of this size shows.
func saveArchive(c *compositor.Compositor, size image.Point, name string) error {
	p, err := c.Snapshot(size)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := picture.Write(context.Background(), &file, p); err != nil {
		return err
	}
	return os.WriteFile(name, file.Bytes(), 0o666)
}
