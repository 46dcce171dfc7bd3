package picture

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
)

var (
	errTooDeep = fmt.Errorf("groups nest more than %d deep", MaxDepth)
	errTooMany = fmt.Errorf("the picture draws more than %d shapes", MaxOps)
	errNoPush  = errors.New("nothing was pushed")
)

// A Recorder makes pictures. It belongs to one goroutine; its zero value is
// ready, and reusing one saves allocations. It is a [Visitor].
type Recorder struct {
	ops []display.Op
	state
	stack   []pushed
	tag     uint64
	aliased bool
	err     error
}

// state is what a push saves.
type state struct {
	// transform maps to the space of the innermost group, if transformed is set.
	transform   geom.Affine
	transformed bool
	// summary describes the ops of the innermost group.
	summary display.Summary
	// discarding is set within a push that was rejected.
	discarding bool
}

type pushed struct {
	call    string
	outer   state
	group   *display.Group // nil for a transform
	firstOp int
}

func (s *state) matrix() geom.Affine {
	if s.transformed {
		return s.transform
	}
	return geom.Identity()
}

// Finish pops what is still pushed, returns the picture and empties r.
func (r *Recorder) Finish() *Picture {
	for len(r.stack) > 0 {
		r.Pop()
	}
	p := (*Picture)(r.take(0, r.err))
	*r = Recorder{ops: r.ops, stack: r.stack}
	return p
}

// take moves the ops from first on into a list.
func (r *Recorder) take(first int, err error) *display.List {
	list := display.New(slices.Clone(r.ops[first:]), r.summary, err)
	r.ops = slices.Delete(r.ops, first, len(r.ops))
	return list
}

// reject records the first of errs that is not nil as an error of call, and reports whether there is one.
func (r *Recorder) reject(call string, errs ...error) bool {
	for _, err := range errs {
		if err != nil {
			if r.err == nil {
				r.err = fmt.Errorf("picture: %s: %w", call, err)
			}
			return true
		}
	}
	return false
}

// draw adds a shape that is not a group, moved by at.
func (r *Recorder) draw(call string, shape display.Shape, at geom.Point, p paint.Paint) {
	if r.reject(call, display.CheckPaint(p)) {
		return
	}
	op := r.next(shape, r.tag)
	if op.Paint = p; at != (geom.Point{}) {
		op.Transform, op.Paint = op.Transform.WithOffset(op.Transform.Apply(at)), p.Transform(geom.Translate(-at.X, -at.Y))
	}
	r.add(call, op)
}

// next starts an op in the slot after the last, since copying one takes as long as making it.
func (r *Recorder) next(shape display.Shape, tag uint64) *display.Op {
	r.ops = slices.Grow(r.ops, 1)
	op := &r.ops[:len(r.ops)+1][len(r.ops)] // which is zero
	if op.Shape, op.Tag = shape, tag; r.transformed {
		op.Transform = r.transform
	} else {
		op.Transform.A, op.Transform.D = 1, 1
	}
	return op
}

// add keeps the op from next if it can be seen.
func (r *Recorder) add(call string, op *display.Op) {
	var s display.Summary
	switch op.Summarise(&s); {
	case !op.Transform.Finite():
		r.reject(call, geom.ErrNotFinite)
	case s.Depth > MaxDepth:
		r.reject(call, errTooDeep)
	case r.summary.Ops+s.Ops > MaxOps:
		r.reject(call, errTooMany)
	case !r.discarding && !op.Bounds.Empty():
		r.ops = r.ops[:len(r.ops)+1]
		r.summary.Add(&s)
		return
	}
	*op = display.Op{}
}

// SetTag gives a number to the shapes and pictures drawn from now on, by which
// compositor.Compositor.Pick tells them apart. A picture starts with 0, for none.
func (r *Recorder) SetTag(tag uint64) { r.tag = tag }

// SetAntialias says whether the fills, strokes, boxes, images and clips recorded from now on
// have antialiased edges, as when a picture starts. If enabled is false, each wholly covers the
// pixels whose centres it contains, so that abutting shapes leave no seam. Text, shadows,
// backdrops, nine-patches and other pictures are drawn as always.
func (r *Recorder) SetAntialias(enabled bool) { r.aliased = !enabled }

// PushTransform applies m to what is drawn until the matching Pop, inside any
// transform already pushed.
func (r *Recorder) PushTransform(m geom.Affine) {
	r.stack = append(r.stack, pushed{outer: r.state})
	r.transform, r.transformed = m.Then(r.matrix()), true
	r.discarding = r.reject("PushTransform", display.Require(m.Finite())) || r.discarding
}

// push starts a group. If there is an error, what it holds is left out.
func (r *Recorder) push(call string, e display.Effects, errs ...error) {
	top := pushed{call, r.state, &display.Group{Effects: e}, len(r.ops)}
	r.state = state{discarding: r.reject(call, errs...) || r.discarding}
	if r.discarding {
		top.group = nil
	}
	r.stack = append(r.stack, top)
}

// Pop ends the latest push.
func (r *Recorder) Pop() {
	if len(r.stack) == 0 {
		r.reject("Pop", errNoPush)
		return
	}
	last := len(r.stack) - 1
	top := r.stack[last]
	r.stack = slices.Delete(r.stack, last, last+1)
	if top.group == nil {
		inner := r.summary
		if r.state = top.outer; top.call == "" {
			r.summary = inner
		}
		return
	}
	top.group.Content = r.take(top.firstOp, nil)
	r.state = top.outer
	r.group(top.call, top.group, 0) // its shapes have their own tags
}

func (r *Recorder) group(call string, g *display.Group, tag uint64) {
	r.add(call, r.next(g, tag))
}
