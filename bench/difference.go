package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
)

// difference returns the mean difference of the colour channels of two PNG files,
// in levels of 255.
func difference(fileA, fileB string) (float64, error) {
	a, errA := readPNG(fileA)
	b, errB := readPNG(fileB)
	if err := errors.Join(errA, errB); err != nil {
		return 0, err
	}
	if a.Rect != b.Rect {
		return 0, fmt.Errorf("%s and %s differ in size", fileA, fileB)
	}
	sum := 0.0
	for i, v := range a.Pix {
		if i%4 != 3 {
			sum += float64(max(v, b.Pix[i]) - min(v, b.Pix[i]))
		}
	}
	return sum / float64(len(a.Pix)/4*3), nil
}

func readPNG(file string) (*image.RGBA, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	rgba := image.NewRGBA(img.Bounds())
	draw.Draw(rgba, rgba.Rect, img, rgba.Rect.Min, draw.Src)
	return rgba, nil
}
