package colrlayers

import (
	"fmt"

	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A Palette is one of a font's sets of colours.
type Palette struct {
	Colors []paint.Color
	// ForLight and ForDark report whether the font recommends the palette for
	// light and for dark backgrounds. Many fonts say neither.
	ForLight, ForDark bool
}

// Palettes returns the palettes of a font, in the order that [Options.Palette]
// counts them. A font without any has fixed colours, or none.
func Palettes(font *textlayout.Font) ([]Palette, error) {
	palettes, err := cpal(font.Table("CPAL")).all()
	if err != nil {
		return nil, fmt.Errorf("colrlayers: palettes of %q: %w", font.Name(), err)
	}
	return palettes, nil
}

// A cpal is a CPAL table, or empty.
type cpal table

func (c cpal) count() int {
	if len(c) == 0 {
		return 0
	}
	return table(c).u16(4)
}

func (c cpal) all() (palettes []Palette, err error) {
	defer rescue(&err)
	t, n := table(c), c.count()
	if n == 0 {
		return nil, nil
	}
	var types table
	if t.u16(0) > 0 {
		types = t.optional(12 + 2*n)
	}
	// Palettes may overlap, so they share one array here too.
	colors := records(t.bytes(t.u32(8), 4*t.u16(6))).colors()
	for i := range n {
		first := t.u16(12 + 2*i)
		end := first + t.u16(2)
		if end > len(colors) {
			fail(ErrDamaged, "palette %d ends after the last colour", i)
		}
		p := Palette{Colors: colors[first:end:end]}
		if types != nil {
			p.ForLight, p.ForDark = types.u32(4*i)&1 != 0, types.u32(4*i)&2 != 0
		}
		palettes = append(palettes, p)
	}
	return palettes, nil
}

// palette returns the colours of palette i, or of the first if there is no such.
func (c cpal) palette(i int) records {
	t, n := table(c), c.count()
	if n == 0 {
		return nil
	}
	if i < 0 || i >= n {
		i = 0
	}
	return records(t.bytes(t.u32(8)+4*t.u16(12+2*i), 4*t.u16(2)))
}

// records are colours as CPAL stores them: blue, green, red and alpha.
type records []byte

func (r records) color(i int) paint.Color {
	if 4*i >= len(r) {
		fail(ErrDamaged, "colour %d is not in the palette of %d", i, len(r)/4)
	}
	return paint.Color{B: r[4*i], G: r[4*i+1], R: r[4*i+2], A: r[4*i+3]}
}

func (r records) colors() []paint.Color {
	colors := make([]paint.Color, len(r)/4)
	for i := range colors {
		colors[i] = r.color(i)
	}
	return colors
}
