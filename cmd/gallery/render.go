package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/svg"
)

// An artwork is a file made ready to draw.
type artwork struct {
	picture *picture.Picture
	size    geom.Point
	// skipped names what the file asks for and the picture lacks.
	skipped []string
	// archived says that the picture is to be drawn faults and all, as it was saved.
	archived bool
}

var colorSchemes = map[string]svg.ColorScheme{"light": svg.Light, "dark": svg.Dark}

func renderCommand(flags *flag.FlagSet) func(*job) error {
	width := inRange(flags, "width", 0, 1, maxSide, "width in `pixels`; the height follows, rounded up (default the file's own size)")
	out := flags.String("o", "", "PNG `file` to write")
	scheme := svg.Light
	flags.Func("color-scheme", "preferred colour `scheme` of an SVG file: light or dark (default light)", func(name string) error {
		var ok bool
		if scheme, ok = colorSchemes[name]; !ok {
			return errors.New("expected light or dark")
		}
		return nil
	})

	return func(j *job) error {
		if *out == "" {
			return errNoOutput
		}
		art, err := loadArtwork(j.operand, float64(*width), scheme)
		if err != nil {
			return err
		}
		canvas, err := newCanvas(art.size)
		if err != nil {
			return fmt.Errorf("%s: %w", j.operand, err)
		}
		if len(art.skipped) > 0 {
			say(j.stderr, "gallery render: %s: skipped %s", j.operand, strings.Join(art.skipped, ", "))
		}
		if art.archived {
			return saveRestored(j, art.picture, canvas, *out)
		}
		return savePicture(j.backend, art.picture, canvas, *out)
	}
}

// loadArtwork opens a file and chooses its loader by content. A zero width is the file's own.
func loadArtwork(name string, width float64, scheme svg.ColorScheme) (artwork, error) {
	f, err := os.Open(name)
	if err != nil {
		return artwork{}, err
	}
	defer f.Close() //nolint:errcheck // only read
	buffered := bufio.NewReader(f)
	if isArchive(buffered) {
		return loadArchive(name, buffered, width)
	}
	if isImage(buffered) {
		return loadImage(name, buffered, width)
	}
	art, err := loadSVG(buffered, width, scheme)
	if err != nil {
		return artwork{}, fmt.Errorf("%s: %w", name, err)
	}
	return art, nil
}

// isImage reports whether r starts with the signature of a format that imagequeue decodes. It consumes nothing.
func isImage(r *bufio.Reader) bool {
	signature, _ := r.Peek(32) // shorter if the file is
	requests := []imagequeue.Request{{Source: imagequeue.Bytes("signature", signature)}}
	cache := imagequeue.NewCache(imagequeue.CacheOptions{MaxPixels: 1})
	_, err := cache.Preload(context.Background(), requests, imagequeue.PreloadOptions{})
	return !errors.Is(err, image.ErrFormat)
}

// loadImage decodes a file at once, since only that tells its upright size.
func loadImage(name string, r io.Reader, width float64) (artwork, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return artwork{}, err
	}
	cache := imagequeue.NewCache(imagequeue.CacheOptions{DecodedBytes: math.MaxInt64})
	request := imagequeue.Request{Source: imagequeue.Bytes(name, data), Options: imagequeue.Options{NoMips: width == 0}}
	decoded, err := cache.Preload(context.Background(), []imagequeue.Request{request}, imagequeue.PreloadOptions{})
	if err != nil {
		return artwork{}, err
	}
	pixels := decoded[0].Levels[0].Rect.Size()
	size := geom.Pt(float64(pixels.X), float64(pixels.Y))
	if width > 0 {
		size = geom.Pt(width, math.Ceil(size.Y*width/size.X))
	}
	var rec picture.Recorder
	rec.Image(decoded[0].Image, geom.Rect{Max: size})
	return artwork{picture: rec.Finish(), size: size}, nil
}

func loadSVG(r io.Reader, width float64, scheme svg.ColorScheme) (artwork, error) {
	doc, err := svg.Parse(r)
	if err != nil {
		return artwork{}, err
	}
	size := doc.Size()
	switch empty := !(size.X > 0 && size.Y > 0); {
	case empty && width == 0:
		return artwork{}, fmt.Errorf("the document has no area: its size is %gx%g", size.X, size.Y)
	case empty:
		return artwork{size: geom.Pt(width, width), skipped: []string{"everything: the document has no area"}}, nil
	case width > 0:
		size = geom.Pt(width, size.Y*width/size.X)
	}
	drawing, err := doc.Draw(svg.Options{Size: size, ColorScheme: scheme})
	return artwork{picture: drawing.Picture, size: size, skipped: drawing.Skipped}, err
}
