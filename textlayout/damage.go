package textlayout

import (
	"fmt"

	"github.com/lamina-gfx/lamina/internal/base/corrupt"
	"github.com/lamina-gfx/lamina/internal/font/gotext"
)

// Err returns an [ErrFont] that names the tables of substitutions, positions,
// advances or variations that could not be read, or nil. Text is laid out as if
// the font lacked them. It also reports other damage that has been met so far,
// and a mapped file that has been overwritten.
func (f *Font) Err() error {
	if err := f.source.Err(); err != nil {
		return f.errorf("%w", err)
	}
	if damage := f.damage.Load(); damage != nil {
		return f.errorf("%w", *damage)
	}
	return nil
}

// recordPanic, when deferred, makes a function that meets a damaged table return
// the results that it has so far, and keeps the panic for [Font.Err].
func (f *Font) recordPanic() {
	if value := recover(); value != nil {
		f.recordDamage(&gotext.PanicError{Value: value})
	}
}

// recordDamage makes cause the error of [Font.Err], unless there is one already.
func (f *Font) recordDamage(cause error) { f.damage.CompareAndSwap(nil, &cause) }

func (f *Font) errorf(format string, args ...any) error {
	return fmt.Errorf("textlayout: %w %q: %w", ErrFont, f.name, corrupt.Mark(fmt.Errorf(format, args...)))
}

// Err returns an [ErrFont] if the outline of g is damaged or the font lacks g.
// Such a glyph is empty.
func (f *Face) Err(g GlyphID) error {
	f.box(g) // measuring finds the damage
	if f.boxes.anyDamaged.Load() {
		if cause, ok := f.boxes.damaged.Load(g); ok {
			return f.font.errorf("glyph %d is damaged: %w", g, cause.(error))
		}
	}
	return nil
}

func (f *Face) markDamaged(g GlyphID, cause error) {
	f.boxes.damaged.Store(g, cause)
	f.boxes.anyDamaged.Store(true)
}

// Err returns the error of the first damaged glyph of a run that has been laid out or
// measured by [GlyphRun.Bounds].
func (r *GlyphRun) Err() error {
	if r.Face.boxes.anyDamaged.Load() {
		for _, g := range r.Glyphs {
			if err := r.Face.Err(g.ID); err != nil {
				return err
			}
		}
	}
	return nil
}
