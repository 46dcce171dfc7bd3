// Package text measures and lays out Fyne's single lines of text with textlayout.
package text

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/lamina-gfx/lamina/fynedriver/internal/budget"
	"github.com/lamina-gfx/lamina/metrics"
	"github.com/lamina-gfx/lamina/textlayout"
)

const (
	lineBudget    = 8 << 20
	measureBudget = 32 << 20
	fontBudget    = 128 << 20
	mostThemed    = 1024
	// A tab stop is so many spaces, which outside monospace count as so many units.
	defaultTabWidth, tabSpace = 4, 10
)

// An Engine keeps fonts and lines. It is safe for concurrent use.
type Engine struct {
	mu     sync.Mutex
	set    *textlayout.Fonts
	parsed *budget.Cache[fyne.Resource, *textlayout.Font]
	lines  *budget.Cache[Key, Line]
	// measures outlast layouts, since Fyne measures every line of a document again and again.
	measures *budget.Cache[Key, Line]
	// themed remembers what themes said, since one may load a file each time it is asked.
	themed map[themedKey]*textlayout.Font
}

type themedKey struct {
	override fyne.Theme
	style    fyne.TextStyle
}

// A Key holds all that a line depends on.
type Key struct {
	Text  string
	Size  float32
	Style fyne.TextStyle
	Font  *textlayout.Font
}

// A Line is text with the measures that Fyne expects: the height and the baseline
// are those of the first font, whatever others the text falls back on.
type Line struct {
	// Layout is nil if there is nothing to draw.
	Layout   *textlayout.Layout
	Size     fyne.Size
	Baseline float32
}

// builtIn holds the fonts that come with Fyne, in the order of fallback.
var builtIn = sync.OnceValues(func() (map[fyne.Resource]*textlayout.Font, []*textlayout.Font) {
	byResource := map[fyne.Resource]*textlayout.Font{}
	var order []*textlayout.Font
	for _, r := range []fyne.Resource{
		theme.DefaultTextFont(), theme.DefaultTextBoldFont(), theme.DefaultTextItalicFont(), theme.DefaultTextBoldItalicFont(),
		theme.DefaultEmojiFont(), theme.DefaultSymbolFont(), theme.DefaultTextMonospaceFont(),
	} {
		if r == nil { // the build tag no_emoji
			continue
		}
		if f := parse(r); f != nil {
			byResource[r], order = f, append(order, f)
		}
	}
	return byResource, order
})

func parse(r fyne.Resource) *textlayout.Font {
	fonts, err := textlayout.Parse(r.Name(), r.Content())
	if err != nil {
		fyne.LogError(fmt.Sprintf("The default font stands in for %q", r.Name()), err)
		return nil
	}
	return fonts[0]
}

// New returns an engine that falls back on Fyne's fonts and then as the options say.
func New(o textlayout.Options) *Engine {
	e := &Engine{
		set:      textlayout.NewFonts(o),
		parsed:   budget.New[fyne.Resource, *textlayout.Font](fontBudget),
		lines:    budget.New[Key, Line](lineBudget),
		measures: budget.New[Key, Line](measureBudget),
	}
	_, fonts := builtIn()
	e.set.Add(fonts...)
	return e
}

// Font returns the font in a resource, or the default one if it holds none.
func (e *Engine) Font(r fyne.Resource) *textlayout.Font {
	known, order := builtIn()
	font := known[r]
	if font == nil && r != nil {
		e.mu.Lock()
		defer e.mu.Unlock()
		font = e.parsed.Get(r, func() (*textlayout.Font, int) { return parse(r), 256 + 2*len(r.Content()) })
	}
	if font == nil {
		return order[0]
	}
	return font
}

// Line returns the line of a key.
func (e *Engine) Line(k Key) Line {
	if !k.valid() {
		return Line{}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.line(k)
}

// Measure returns the line of a key without its Layout.
func (e *Engine) Measure(k Key) Line {
	if !k.valid() {
		return Line{}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.measures.Get(k, func() (Line, int) {
		line := e.line(k)
		line.Layout = nil
		return line, 288 + len(k.Text)
	})
}

func (k Key) valid() bool { return k.Size > 0 && k.Size <= textlayout.MaxSize }

func (e *Engine) line(k Key) Line {
	return e.lines.Get(k, func() (Line, int) { return e.layOut(k), 900 + 48*len(k.Text) })
}

// oneLine keeps text on the one line that a canvas.Text has.
var oneLine = strings.NewReplacer("\r", "", "\n", " ", "\v", " ", "\f", " ", "\u0085", " ", "\u2028", " ", "\u2029", " ")

func (e *Engine) layOut(k Key) Line {
	style := textlayout.Style{Font: k.Font, Size: float64(k.Size), Weight: k.Font.Weight(), Italic: k.Font.Italic()}
	face := e.set.Face(style)
	m := face.Metrics()
	// Fyne measures in 64ths, whose sums are exact in a float32.
	fixed := func(v float64) float32 { return float32(math.Round(v*64) / 64) }
	line := Line{Baseline: fixed(m.Ascent * style.Size)}
	line.Size.Height = line.Baseline + fixed(m.Descent*style.Size) + fixed(m.LineGap*style.Size)
	if k.Text == "" {
		return line
	}
	space, tabs := float64(tabSpace), defaultTabWidth
	if g, ok := k.Font.Glyph(' '); ok && k.Style.Monospace {
		space = face.Advance(g) * style.Size
	}
	if k.Style.TabWidth > 0 {
		tabs = k.Style.TabWidth
	}
	line.Layout = e.set.LayoutSpans([]textlayout.Span{{Text: oneLine.Replace(k.Text), Style: style}},
		textlayout.Paragraph{Align: textlayout.Left, Direction: textlayout.LeftToRight, TabWidth: space * float64(tabs)})
	line.Size.Width = fixed(line.Layout.Size().X)
	return line
}

// Themed returns a theme's font for a style. The app's theme is not told from the last
// until Trim. An override's must be a pointer.
func (e *Engine) Themed(th fyne.Theme, override bool, style fyne.TextStyle) *textlayout.Font {
	key := themedKey{style: style}
	if override {
		key.override = th
	}
	e.mu.Lock()
	font := e.themed[key]
	e.mu.Unlock()
	if font != nil {
		return font
	}
	r := th.Font(style)
	if r == nil {
		r = theme.DefaultTheme().Font(style)
	} else if !reflect.ValueOf(r).Comparable() { // it cannot be a key
		r = fyne.NewStaticResource(r.Name(), r.Content())
	}
	font = e.Font(r)
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.themed == nil || len(e.themed) == mostThemed {
		e.themed = map[themedKey]*textlayout.Font{}
	}
	e.themed[key] = font
	return font
}

// Trim drops the lines and what themes said. Pictures keep their own glyphs.
func (e *Engine) Trim() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.lines.Clear()
	e.measures.Clear()
	e.themed = nil
}

// Stats returns the sizes of the caches. That of lines includes their measures.
func (e *Engine) Stats() (lines, fonts metrics.Cache) {
	e.mu.Lock()
	defer e.mu.Unlock()
	lines, m := e.lines.Stats(), e.measures.Stats()
	lines.Bytes += m.Bytes
	lines.Budget += m.Budget
	lines.Entries += m.Entries
	lines.Hits += m.Hits
	lines.Misses += m.Misses
	lines.Evictions += m.Evictions
	return lines, e.parsed.Stats()
}
