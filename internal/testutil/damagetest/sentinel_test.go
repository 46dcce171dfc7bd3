package damagetest

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/lamina-gfx/lamina/colrlayers"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/svg"
	"github.com/lamina-gfx/lamina/textlayout"
)

func getError[T any](_ T, err error) error { return err }

func TestOneSentinelMatchesCorruptDataOfEveryKind(t *testing.T) {
	var archive, pngFile bytes.Buffer
	err := errors.Join(picture.Write(t.Context(), &archive, nil), png.Encode(&pngFile, image.NewGray(image.Rect(0, 0, 8, 8))))
	if err != nil {
		t.Fatal(err)
	}
	decodeImage := func(source imagequeue.Source, options imagequeue.CacheOptions) error {
		requests := []imagequeue.Request{{Source: source}}
		return getError(imagequeue.NewCache(options).Preload(t.Context(), requests, imagequeue.PreloadOptions{}))
	}
	missing := filepath.Join(t.TempDir(), "missing")
	face := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true}).Face(textlayout.Style{})
	for name, test := range map[string]struct {
		err       error
		isCorrupt bool
	}{
		"archive":         {getError(picture.Read(bytes.NewReader(archive.Bytes()[:archive.Len()-1]))), true},
		"font":            {getError(textlayout.Parse("cut.ttf", goregular.TTF[:1000])), true},
		"glyph":           {face.Err(60000), true},
		"colour glyph":    {colrlayers.ErrDamaged, true},
		"image":           {decodeImage(imagequeue.Bytes("cut.png", pngFile.Bytes()[:20]), imagequeue.CacheOptions{}), true},
		"SVG":             {getError(svg.Parse(strings.NewReader("<svg><g></svg>"))), true},
		"gzipped SVG":     {getError(svg.Parse(strings.NewReader("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x00\x01"))), true},
		"missing font":    {getError(textlayout.ParseFile(missing)), false},
		"missing image":   {decodeImage(imagequeue.File(missing), imagequeue.CacheOptions{}), false},
		"oversized image": {decodeImage(imagequeue.Bytes("a.png", pngFile.Bytes()), imagequeue.CacheOptions{MaxPixels: 4}), false},
	} {
		if test.err == nil || errors.Is(test.err, picture.ErrCorrupt) != test.isCorrupt {
			t.Errorf("%s: the error is %v; expected one whose match with ErrCorrupt is %v", name, test.err, test.isCorrupt)
		}
	}
}
