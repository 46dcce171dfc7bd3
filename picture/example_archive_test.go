package picture_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

func ExampleWrite() {
	var r picture.Recorder
	r.FillEllipse(geom.XYWH(0, 0, 40, 30), paint.Solid(paint.Black))

	var file bytes.Buffer
	if err := picture.Write(context.Background(), &file, r.Finish()); err != nil {
		log.Fatal(err)
	}
	p, err := picture.Read(bytes.NewReader(file.Bytes()))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Bounds().Dx(), p.Bounds().Dy())

	_, err = picture.Read(bytes.NewReader(file.Bytes()[:40]))
	fmt.Println(errors.Is(err, picture.ErrCorrupt))
	// Output:
	// 40 30
	// true
}
