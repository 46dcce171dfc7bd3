package picture

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
)

// Each check function returns why its operand cannot be recorded, or nil.

func checkInsets(in geom.Insets) error {
	if err := display.Finite(in.Top, in.Right, in.Bottom, in.Left); err != nil {
		return err
	}
	if min(in.Top, in.Right, in.Bottom, in.Left) < 0 {
		return errors.New("an inset is negative")
	}
	return nil
}

func (op Op) check() error {
	switch {
	case !op.Transform.Finite():
		return geom.ErrNotFinite
	case op.Cell == nil:
		return nil
	case op.Paint.Pattern() == nil:
		return errors.New("Op.Cell is set, but Op.Paint is not a pattern")
	}
	return op.Cell.check()
}

func (c NinePatchCell) check() error {
	if min(c.Column, c.Row) < 0 || max(c.Column, c.Row) > 2 {
		return fmt.Errorf("a nine-patch has no cell at column %d, row %d", c.Column, c.Row)
	}
	return checkInsets(c.Slices)
}

func (b Box) check() error {
	if b.Snap > SnapLine {
		return fmt.Errorf("unknown snap %d", b.Snap)
	}
	return cmp.Or(display.Require(b.Box.Finite()), checkInsets(b.Border))
}

func (f Fill) check() error { return display.CheckFill(f.Path, f.Rule) }

// check takes the transform of the group's operation.
func (g Group) check(transform geom.Affine) error {
	return cmp.Or(g.checkClip(), g.checkNode(transform), display.CheckFilters(g.Filters),
		display.CheckMaskMode(g.MaskMode), display.CheckBlend(g.Blend), display.CheckFilters(g.Backdrop),
		display.Require(g.BackdropBox == nil || g.BackdropBox.Finite()))
}

func (g Group) checkClip() error {
	switch {
	case g.ClipBox != nil && g.ClipPath != nil:
		return errors.New("both ClipBox and ClipPath are set")
	case g.ClipBox != nil && g.ClipBox.Border != geom.Insets{}:
		return errors.New("ClipBox has a Border")
	case g.ClipBox != nil:
		return g.ClipBox.check()
	case g.ClipPath != nil:
		return g.ClipPath.check()
	}
	return nil
}

func (g Group) checkNode(transform geom.Affine) error {
	switch {
	case g.Node == nil:
		return nil
	case g.Node.Scale <= 0:
		return fmt.Errorf("Node.Scale is %v, expected a positive number", g.Node.Scale)
	case g.Node.Scrolled && transform != geom.Translate(transform.E, transform.F):
		return errors.New("Node.Scrolled is set, but Op.Transform is not a translation")
	}
	return display.Finite(g.Node.Scale)
}
