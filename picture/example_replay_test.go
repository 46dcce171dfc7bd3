package picture_test

import (
	"fmt"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
)

// A shadowRemover records everything but shadows.
type shadowRemover struct {
	picture.Recorder
	results map[*picture.Picture]*picture.Picture
}

func (*shadowRemover) VisitShadow(picture.Op, picture.Shadow) error { return nil }

func (v *shadowRemover) VisitGroup(op picture.Op, group picture.Group) error {
	content, err := removeShadows(group.Content, v.results)
	if err != nil {
		return err
	}
	group.Content = content
	return v.Recorder.VisitGroup(op, group)
}

// removeShadows returns p without shadows. With results, each shared picture is replayed once.
func removeShadows(p *picture.Picture, results map[*picture.Picture]*picture.Picture) (*picture.Picture, error) {
	if results[p] == nil {
		visitor := shadowRemover{results: results}
		if err := p.Replay(&visitor); err != nil {
			return nil, err
		}
		results[p] = visitor.Finish()
	}
	return results[p], nil
}

func ExamplePicture_Replay() {
	var r picture.Recorder
	box := geom.Rounded(geom.XYWH(0, 0, 40, 20), 4)
	r.Shadow(box, paint.Shadow{Offset: geom.Pt(5, 5), Color: paint.Black})
	r.FillBox(box, paint.Solid(paint.White))
	card := r.Finish()
	for i := range 100 {
		r.PictureAt(card, geom.Pt(50*float64(i), 0))
	}
	row := r.Finish()

	results := map[*picture.Picture]*picture.Picture{}
	flat, err := removeShadows(row, results)
	fmt.Println(row.Bounds(), flat.Bounds(), err)
	fmt.Println(len(results), "pictures replayed")
	// Output:
	// {{0 0} {4995 25}} {{0 0} {4990 20}} <nil>
	// 2 pictures replayed
}
