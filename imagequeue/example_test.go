package imagequeue_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"log"
	"testing/fstest"

	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/paint"
)

func encodePhoto() []byte {
	var b bytes.Buffer
	if err := png.Encode(&b, image.NewGray(image.Rect(0, 0, 800, 600))); err != nil {
		log.Fatal(err)
	}
	return b.Bytes()
}

func ExampleCache_Preload() {
	files := fstest.MapFS{"a.png": {Data: encodePhoto()}}
	cache := imagequeue.NewCache(imagequeue.CacheOptions{})
	results, err := cache.Preload(context.Background(), []imagequeue.Request{
		{Source: imagequeue.FS(files, "a.png")},
		{Source: imagequeue.FS(files, "a.png"), Options: imagequeue.Options{Fit: image.Pt(128, 128)}},
		{Source: imagequeue.FS(files, "a.png")},
	}, imagequeue.PreloadOptions{Workers: 4})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range results {
		fmt.Println(r.Image.Name(), r.Levels[0].Rect.Size(), len(r.Levels), "levels")
	}
	// Output:
	// a.png (800,600) 11 levels
	// a.png (128,96) 8 levels
}

// A printingUploader stands where a compositor would write to its textures.
type printingUploader struct{}

func (printingUploader) Begin(*imagequeue.Image, []*image.RGBA) bool { return true }
func (printingUploader) End(m *imagequeue.Image)                     { fmt.Println(m.Name(), "is resident") }
func (printingUploader) Abandon(*imagequeue.Image)                   {}
func (printingUploader) Piece(_ *imagequeue.Image, level int, _ *image.RGBA, r image.Rectangle) {
	fmt.Println("level", level, r)
}

func ExampleStream() {
	cache := imagequeue.NewCache(imagequeue.CacheOptions{})
	m := cache.Image(imagequeue.Bytes("a.png", encodePhoto()), imagequeue.Options{NoMips: true})

	stream := imagequeue.NewStream(imagequeue.StreamOptions{Workers: 2})
	defer stream.Close()
	stream.Want([]*imagequeue.Image{m})
	// A program with frames calls Pump in each instead.
	if _, err := stream.Finish(context.Background(), printingUploader{}); err != nil {
		fmt.Println(err)
	}
	// Output:
	// level 0 (0,0)-(800,327)
	// level 0 (0,327)-(800,600)
	// a.png is resident
}

func ExampleImage_Update() {
	m := imagequeue.Solid(64, 64, paint.Black)
	drawn := m.Revision()
	if err := m.Update(image.Rect(8, 8, 16, 12), image.White, image.Point{}); err != nil {
		log.Fatal(err)
	}
	m.Read(0, drawn, func(_ *image.RGBA, changed image.Rectangle) { fmt.Println(changed) })
	// Output: (8,8)-(16,12)
}
