package scenes

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A page is a scrolling list whose rows are recorded as they come into view. Like
// the peers, it keeps the last 1,024.
type page struct {
	view        *compositor.Node
	rows, pitch int
	record      func(r *picture.Recorder, row int)
	recorder    picture.Recorder
	slots       [1024]struct {
		row  int
		node *compositor.Node
	}
}

func (p *page) prepare(first, last int) {
	for row := first; row <= last; row++ {
		s := &p.slots[row%len(p.slots)]
		if s.node == nil {
			s.node = p.view.NewChild()
		} else if s.row == row {
			continue
		}
		s.row = row
		p.record(&p.recorder, row)
		s.node.SetPicture(p.recorder.Finish())
		s.node.SetOffset(geom.Pt(0, float64(row*p.pitch)))
	}
}

func (p *page) scrollTo(offset int) {
	offset %= p.rows*p.pitch - height
	p.prepare(offset/p.pitch, (offset+height-1)/p.pitch)
	p.view.SetScroll(geom.Pt(0, float64(offset)))
}

// line draws text with its pen at (x, y).
func line(r *picture.Recorder, fonts *textlayout.Fonts, text string, size, x, y float64) {
	l := fonts.Layout(text, textlayout.Style{Size: size})
	r.Text(l, geom.Pt(x, y-l.Baseline()), black)
}

func prosePage(root *compositor.Node, corpus string) (*page, error) {
	const lineLength = 130
	fonts, err := loadInter(corpus)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(corpus, "text", "opticks", "opticks.txt"))
	if err != nil {
		return nil, err
	}
	var lines []string
	for runes := range slices.Chunk([]rune(strings.Join(strings.Fields(string(text)), " ")), lineLength) {
		if len(runes) == lineLength {
			lines = append(lines, string(runes))
		}
	}
	if len(lines) == 0 {
		return nil, errors.New("the prose is shorter than a line")
	}
	return &page{view: root.NewChild(), rows: 20000, pitch: 18, record: func(r *picture.Recorder, row int) {
		for column := range 2 {
			line(r, fonts, lines[(2*row+column)%len(lines)], 14, float64(10+960*column), 14)
		}
	}}, nil
}

func prose(root *compositor.Node, corpus string) (step, error) {
	p, err := prosePage(root, corpus)
	return func(f int) { p.scrollTo(7 * f) }, err
}

func proseJump(root *compositor.Node, corpus string) (step, error) {
	p, err := prosePage(root, corpus)
	if err == nil {
		p.prepare(0, 599)
	}
	return func(f int) { p.scrollTo(f % 10 * height) }, err
}

func caret(root *compositor.Node, corpus string) (step, error) {
	p, err := prosePage(root, corpus)
	caret := root.NewChild()
	return func(f int) {
		if f == 0 {
			p.scrollTo(0)
			p.recorder.FillRect(geom.XYWH(400, 300, 2, 16), black)
			caret.SetPicture(p.recorder.Finish())
		}
		caret.SetVisible(f%2 == 0)
	}, err
}

func grid(root *compositor.Node, corpus string) (step, error) {
	const columns, cellWidth, cellHeight = 12, 160, 24
	stripe, rule := paint.Solid(paint.RGB(0xf2f4f8)), paint.Solid(paint.RGB(0xd0d4dc))
	fonts, err := loadInter(corpus)
	var text []byte
	p := &page{view: root.NewChild(), rows: 1_000_000, pitch: cellHeight, record: func(r *picture.Recorder, row int) {
		if row%2 == 1 {
			r.FillRect(geom.XYWH(0, 0, width, cellHeight-1), stripe)
		}
		r.FillRect(geom.XYWH(0, cellHeight-1, width, 1), rule)
		for column := range columns {
			text = strconv.AppendInt(append(text[:0], 'R'), int64(row), 10)
			text = strconv.AppendInt(append(text, " C"...), int64(column), 10)
			text = strconv.AppendInt(append(text, ' '), (int64(row)*7919+int64(column)*104729)%100000, 10)
			line(r, fonts, string(text), 13, float64(column*cellWidth+6), 17)
		}
	}}
	return func(f int) {
		if f == 0 {
			for column := 1; column <= columns; column++ {
				p.recorder.FillRect(geom.XYWH(float64(column*cellWidth-1), 0, 1, height), rule)
			}
			root.NewChild().SetPicture(p.recorder.Finish())
		}
		p.scrollTo(17 * f)
	}, err
}
