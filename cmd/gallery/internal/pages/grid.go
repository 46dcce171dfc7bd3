package pages

import (
	"math"
	"strconv"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

var gridPage = Page{
	Name: "grid", Title: "Grid",
	Summary: "A million rows on a screenful of nodes, shaped as they come into view.",
	build:   buildGrid,
}

const gridRows, rowHeight, cellPad = 1_000_000, 32, 16

// A gridColumn draws its cell of a row from a number that looks random.
type gridColumn struct {
	title string
	width float64
	align textlayout.Align
	draw  func(c *cell, n uint64)
}

// The first columns are kept as far as they fit.
var gridColumns = []gridColumn{
	{"Row", 88, textlayout.Right, func(c *cell, _ uint64) { c.number(uint64(c.row+1), 0, "", c.Muted) }},
	{"Service", 100, textlayout.Left, func(c *cell, n uint64) {
		c.word(n, "Accounts", "Billing", "Catalogue", "Checkout", "Gateway", "Images", "Ledger", "Mail", "Search", "Storage")
	}},
	{"Status", 100, textlayout.Left, (*cell).status},
	{"Requests", 112, textlayout.Right, func(c *cell, n uint64) { c.number(n%9_000_000, 0, "", c.Ink) }},
	{"Latency", 112, textlayout.Right, func(c *cell, n uint64) { c.number(20+n%2400, 1, " ms", c.Ink) }},
	{"Load", 150, textlayout.Left, (*cell).load},
	{"Region", 116, textlayout.Left, func(c *cell, n uint64) {
		c.word(n, "Frankfurt", "Lagos", "Montréal", "Mumbai", "Osaka", "São Paulo", "Sydney", "Zürich")
	}},
	{"Errors", 96, textlayout.Right, func(c *cell, n uint64) { c.number(n%300, 2, "%", c.Ink) }},
	{"Memory", 116, textlayout.Right, func(c *cell, n uint64) { c.number(64+n%16_000, 0, " MiB", c.Ink) }},
	{"Cost", 112, textlayout.Right, func(c *cell, n uint64) { c.number(n%500_000, 2, " €", c.Ink) }},
	{"Uptime", 104, textlayout.Right, func(c *cell, n uint64) { c.number(9_900+n%100, 2, "%", c.Ink) }},
	{"Threads", 96, textlayout.Right, func(c *cell, n uint64) { c.number(1+n%512, 0, "", c.Ink) }},
}

func buildGrid(v *View) {
	columns, used := gridColumns, 0.0
	for i, col := range gridColumns {
		if used+col.width > v.width {
			columns = gridColumns[:i]
			break
		}
		used += col.width
	}
	c := &cell{View: v, words: map[string]*textlayout.Layout{}}
	across := func(draw func(i int, col *gridColumn)) {
		x := 0.0
		for i := range columns {
			col := &columns[i]
			w := col.width * v.width / used
			c.box, c.align = geom.LTRB(math.Round(x)+cellPad, 0, math.Round(x+w)-cellPad, rowHeight), col.align
			draw(i, col)
			x += w
		}
	}

	// The heading and the titles stay; only the body beneath them scrolls.
	v.rec.FillBox(geom.Corners(geom.XYWH(0, 0, v.width, rowHeight), radius, radius, 0, 0), solid(v.Line))
	across(func(_ int, col *gridColumn) {
		c.text(v.label(col.title, textlayout.Style{Size: 13, Weight: 700}), v.Ink)
	})
	v.stack(rowHeight)
	v.content = v.frame.NewChild()
	v.content.SetClipRect(geom.LTRB(0, v.bottom, v.size.X, v.size.Y))
	v.content.SetSnap(true)

	v.list(gridRows, rowHeight, func(r *picture.Recorder, row int) {
		c.row = row
		r.FillRect(geom.XYWH(0, 0, v.width, rowHeight-1), solid(v.Surface))
		r.FillRect(geom.XYWH(0, rowHeight-1, v.width, 1), solid(v.Line))
		across(func(i int, col *gridColumn) { col.draw(c, scramble(uint64(row*len(gridColumns)+i))) })
	})
}

// scramble is the output function of SplitMix64.
func scramble(n uint64) uint64 {
	n = (n + 1) * 0x9e3779b97f4a7c15
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}

// A cell is the position in the grid that is being recorded.
type cell struct {
	*View
	row   int
	box   geom.Rect
	align textlayout.Align
	// words holds the layouts of the few texts that recur.
	words  map[string]*textlayout.Layout
	digits []byte
}

func (c *cell) text(l *textlayout.Layout, color paint.Color) {
	at := geom.Pt(c.box.Min.X, 20-l.Baseline())
	if c.align == textlayout.Right {
		at.X = c.box.Max.X - l.Size().X
	}
	c.rec.Text(l, at, solid(color))
}

func (c *cell) word(n uint64, choices ...string) {
	word := choices[n%uint64(len(choices))]
	if c.words[word] == nil {
		c.words[word] = c.label(word, smallStyle)
	}
	c.text(c.words[word], c.Ink)
}

// number draws n with its last digits after a point, and commas between thousands.
func (c *cell) number(n uint64, decimals int, unit string, color paint.Color) {
	var buffer [24]byte
	plain := strconv.AppendUint(append(buffer[:0], "00"...), n, 10)
	plain = plain[min(2, len(plain)-decimals-1):]
	c.digits = c.digits[:0]
	for i, digit := range plain {
		switch whole := len(plain) - decimals - i; {
		case whole == 0:
			c.digits = append(c.digits, '.')
		case i > 0 && whole%3 == 0:
			c.digits = append(c.digits, ',')
		}
		c.digits = append(c.digits, digit)
	}
	c.digits = append(c.digits, unit...)
	c.text(c.label(string(c.digits), smallStyle), color)
}

func (c *cell) status(n uint64) {
	state := max(n%10, 7) - 7
	c.rec.FillEllipse(around(geom.Pt(c.box.Min.X+4, 16), 4), solid([...]paint.Color{teal, amber, rose}[state]))
	c.box.Min.X += 16
	c.word(state, "Healthy", "Slow", "Down")
}

func (c *cell) load(n uint64) {
	track := geom.XYWH(c.box.Min.X, 13, c.box.Dx(), 6)
	c.rec.FillRoundRect(track, 3, solid(c.Well))
	track.Max.X = track.Min.X + math.Round(track.Dx()*float64(10+n%91)/100)
	c.rec.FillRoundRect(track, 3, solid(indigo))
}
