package compositor_test

import (
	"fmt"
	"image"
	"log"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func Example() {
	c, err := compositor.New(compositor.Options{Background: paint.White})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	fonts := textlayout.NewFonts(textlayout.Options{})
	var r picture.Recorder
	r.FillRoundRect(geom.XYWH(0, 0, 200, 48), 8, paint.Solid(paint.RGB(0x2563eb)))
	r.Text(fonts.Layout("Hello", textlayout.Style{Size: 16}), geom.Pt(12, 12), paint.Solid(paint.White))

	button := c.Root().NewChild()
	button.SetPicture(r.Finish())
	button.SetOffset(geom.Pt(40, 40))

	img := image.NewRGBA(image.Rect(0, 0, 320, 200))
	for range 2 {
		frame, err := c.Render(img)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("damage:", frame.Damage)
	}
	hit, _ := c.HitTest(geom.Pt(200, 50))
	fmt.Println(img.At(200, 50), hit == button)
	// Output:
	// damage: [(0,0)-(320,200)]
	// damage: []
	// {37 99 235 255} true
}

func ExampleNode_SetScroll() {
	c, err := compositor.New(compositor.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	var r picture.Recorder
	r.FillRoundRect(geom.XYWH(4, 4, 192, 24), 4, paint.Solid(paint.Black))
	card := r.Finish()

	list := c.Root().NewChild()
	list.SetClipRect(geom.XYWH(0, 0, 200, 300))
	for i := range 1000 {
		row := list.NewChild()
		row.SetPicture(card)
		row.SetOffset(geom.Pt(0, 32*float64(i)))
	}

	img := image.NewRGBA(image.Rect(0, 0, 200, 300))
	for _, y := range []float64{0, 10} {
		list.SetScroll(geom.Pt(0, y))
		frame, err := c.Render(img)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(frame.Metrics.DamagedPixels, "drawn,", frame.Metrics.ScrolledPixels, "moved")
	}
	// Output:
	// 60000 drawn, 0 moved
	// 2000 drawn, 58000 moved
}

func ExampleNode_SetTextBlock() {
	c, err := compositor.New(compositor.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	fonts := textlayout.NewFonts(textlayout.Options{})
	for i := range 100 {
		spans := []textlayout.Span{{Text: fmt.Sprint("Chapter ", i+1)}}
		n := c.Root().NewChild()
		n.SetTextBlock(fonts.NewBlock(spans, textlayout.Paragraph{Width: 300}, 400), paint.Solid(paint.Black))
		n.SetOffset(geom.Pt(0, 400*float64(i)))
	}

	// The first frame lays out what it shows. The rest follows in the background.
	frame, err := c.Render(image.NewRGBA(image.Rect(0, 0, 300, 600)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(frame.Metrics.InlineLayouts)
	// Output: 2
}

func ExampleDevice() {
	device, err := compositor.NewDevice(compositor.DeviceOptions{})
	if err != nil {
		log.Fatal(err)
	}
	defer device.Close()

	fonts := textlayout.NewFonts(textlayout.Options{})
	var r picture.Recorder
	r.Text(fonts.Layout("Hi", textlayout.Style{Size: 16}), geom.Pt(12, 12), paint.Solid(paint.Black))
	greeting := r.Finish()

	// The second compositor finds the glyphs that the first has rasterised.
	for range 2 {
		c, err := compositor.New(compositor.Options{Device: device})
		if err != nil {
			log.Fatal(err)
		}
		defer c.Close()
		c.Root().SetPicture(greeting)
		frame, err := c.Render(image.NewRGBA(image.Rect(0, 0, 100, 50)))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(frame.Metrics.Caches.GlyphAtlas.Misses, "glyphs rasterised so far")
	}
	// Output:
	// 2 glyphs rasterised so far
	// 2 glyphs rasterised so far
}
