package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/picture"
)

// maxSide limits the width and height of a PNG file, in pixels.
const maxSide = 16384

// newCanvas returns a transparent image that holds size. A part of a pixel counts
// as a whole one, unless it is only an error of rounding.
func newCanvas(size geom.Point) (*image.RGBA, error) {
	const slack = 1e-4
	w, h := math.Ceil(size.X-slack), math.Ceil(size.Y-slack)
	if !(size.X > 0 && size.Y > 0 && max(w, h) <= maxSide) {
		return nil, fmt.Errorf("the picture would be %.10gx%.10g pixels: each side must be from 1 to %d", max(w, 0), max(h, 0), maxSide)
	}
	return image.NewRGBA(image.Rect(0, 0, max(int(w), 1), max(int(h), 1))), nil
}

// save renders the scene on canvas, once its images are ready, and writes that to a PNG file.
func save(c *compositor.Compositor, canvas *image.RGBA, name string) error {
	frame, err := c.RenderSettled(context.Background(), canvas)
	if err := errors.Join(err, frame.Rejected); err != nil {
		return err
	}
	return writePNG(name, canvas)
}

// writePNG saves canvas in the file called name, and creates its directory if necessary.
func writePNG(name string, canvas *image.RGBA) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, canvas), file.Close())
}

// savePicture writes one picture, on a transparent background, to a PNG file.
func savePicture(backend compositor.Backend, p *picture.Picture, canvas *image.RGBA, name string) error {
	c, err := compositor.New(compositor.Options{Backend: backend})
	if err != nil {
		return err
	}
	defer c.Close()
	c.Root().SetPicture(p)
	return save(c, canvas, name)
}
