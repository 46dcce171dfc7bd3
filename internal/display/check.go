package display

import (
	"errors"
	"fmt"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// Finite returns geom.ErrNotFinite if any value is NaN or infinite.
func Finite(values ...float64) error {
	for _, v := range values {
		if v*0 != 0 {
			return geom.ErrNotFinite
		}
	}
	return nil
}

// Require returns geom.ErrNotFinite unless finite.
func Require(finite bool) error {
	if finite {
		return nil
	}
	return geom.ErrNotFinite
}

// CheckPaint returns why p cannot be drawn, or nil.
func CheckPaint(p paint.Paint) error {
	if pattern := p.Pattern(); pattern != nil {
		return checkPattern(pattern)
	}
	g := p.Gradient()
	if g == nil {
		return nil
	}
	finite := g.From.Finite() && g.To.Finite() && g.Transform.Finite() && Finite(g.Start, g.End) == nil
	for _, s := range g.Stops {
		finite = finite && s.Offset*0 == 0
	}
	switch {
	case !finite:
		return fmt.Errorf("gradient: %w", geom.ErrNotFinite)
	case g.Kind > paint.SweepGradient || g.Spread > paint.Reflect:
		return errors.New("gradient: unknown kind or spread")
	}
	return nil
}

func checkPattern(p *paint.Pattern) error {
	switch {
	case ImageOf(p) == nil:
		return fmt.Errorf("pattern: the image (%T) is not an *imagequeue.Image, or is nil", p.Image)
	case !p.Rect.Finite() || !p.Transform.Finite():
		return fmt.Errorf("pattern: %w", geom.ErrNotFinite)
	case p.Fit > paint.Contain || p.Sampling > paint.Nearest || p.Spread > paint.Reflect:
		return errors.New("pattern: unknown fit, sampling or spread")
	}
	return nil
}

// CheckRun returns why a run of glyphs, which has a face, cannot be drawn, or nil.
func CheckRun(run *textlayout.GlyphRun) error {
	finite := run.Origin.Finite() && Finite(run.Size) == nil
	for _, g := range run.Glyphs {
		finite = finite && g.X*0 == 0 && g.Y*0 == 0
	}
	return Require(finite)
}

// CheckBlend returns why b cannot be used, or nil.
func CheckBlend(b paint.Blend) error {
	if b > paint.Luminosity {
		return fmt.Errorf("unknown blend mode %d", b)
	}
	return nil
}

// CheckFill returns why path cannot be filled by rule, or nil. A path with gaps can, if enough
// points are left to enclose an area.
func CheckFill(path geom.Path, rule geom.FillRule) error {
	if rule > geom.EvenOdd {
		return fmt.Errorf("unknown fill rule %d", rule)
	}
	if len(path.ForFill().Points()) < 3 {
		return path.Err()
	}
	return nil
}

// CheckMaskMode returns why m cannot be used, or nil.
func CheckMaskMode(m paint.MaskMode) error {
	if m > paint.LuminanceMask {
		return fmt.Errorf("unknown mask mode %d", m)
	}
	return nil
}

// CheckFilters returns why filters cannot be applied, or nil.
func CheckFilters(filters []paint.Filter) error {
	for _, f := range filters {
		// NaN and infinity survive any sum.
		var sum float64
		switch f := f.(type) {
		case paint.Blur:
			sum = float64(f)
		case paint.DropShadow:
			sum = f.Offset.X + f.Offset.Y + f.Sigma
		case paint.ColorMatrix:
			for i := range 20 {
				sum += float64(f[i/5][i%5])
			}
		default:
			return fmt.Errorf("a filter is a paint.Blur, DropShadow or ColorMatrix value, not %T", f)
		}
		if err := Finite(sum); err != nil {
			return err
		}
	}
	return nil
}
