package archive

import (
	"errors"
	"fmt"
	"io"

	"github.com/fxamacker/cbor/v2"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/display"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/textlayout"
)

// Limits are those of a recorded picture, which count what is shared each time it
// is drawn.
type Limits struct {
	Depth int32
	Ops   int64
}

// A reader builds each table from those before it. A record can refer only to
// earlier ones, so there are no cycles and nothing recurses.
type reader struct {
	fault
	limits Limits
	rest   []byte
	// ops counts those that the manifest still allows, and static those of the
	// pictures marked static.
	ops, static uint64
	load        load
	// damage is the first glyph that cannot be drawn, which spoils only itself.
	damage error

	blobs               [][]byte
	fonts               []*textlayout.Font
	images              []*imagequeue.Image
	faces               []*textlayout.Face
	runs                []*textlayout.GlyphRun
	paths               []geom.Path
	pens                []*paint.Stroke
	gradients, patterns []paint.Paint
	pictures            []picture

	record opBuffer
	// reused holds the ops of a rehearsal, and is otherwise nil.
	reused []display.Op
}

// Read reads one archive from in, and nothing beyond it.
func Read(in io.Reader, limits Limits) (*display.List, error) {
	body, err := readFile(in)
	if err != nil {
		return nil, err
	}
	r := reader{rest: body, limits: limits}
	r.all()
	var long *cbor.MaxArrayElementsError
	switch {
	case r.err == nil:
		return withError(r.pictures[len(r.pictures)-1].list, r.damage), nil
	case errors.Is(r.err, ErrTooLarge):
		return nil, r.err
	case errors.As(r.err, &long):
		return nil, fmt.Errorf("%w: %w", ErrTooLarge, r.err)
	}
	return nil, fmt.Errorf("%w: %w", ErrCorrupt, r.err)
}

func (r *reader) all() {
	var m manifest
	if r.next(&m); r.err != nil {
		r.err = fmt.Errorf("manifest: %w", r.err)
		return
	}
	r.fail(m.check())
	r.ops = uint64(m.Ops)
	r.assets(&m)

	var builder geom.Builder
	readTable(r, "run", m.Runs, &r.runs, r.run)
	readTable(r, "path", m.Paths, &r.paths, func(p *pathRecord) geom.Path { return r.path(p, &builder) })
	readTable(r, "pen", m.Pens, &r.pens, r.pen)
	readTable(r, "gradient", m.Gradients, &r.gradients, r.gradient)
	readTable(r, "pattern", m.Patterns, &r.patterns, r.pattern)
	if m.Ops > maxUnrehearsed {
		r.fail(r.rehearse(m.Pictures))
	}
	r.allPictures(m.Pictures)
}

// next decodes a record, and reports whether all is well so far.
func (r *reader) next(record any) bool {
	if r.require(len(r.rest) > 0, "it is missing"); r.err == nil {
		r.rest, r.err = decoding.UnmarshalFirst(r.rest, record)
	}
	return r.err == nil
}

// readTable converts count records, and names the one that is at fault.
func readTable[Record, Value any](r *reader, what string, count uint32, into *[]Value, convert func(*Record) Value) {
	if r.err != nil {
		return
	}
	// No record is shorter than a byte, and few are shorter than eight.
	*into = make([]Value, 0, min(int(count), len(r.rest)/8))
	var record, zero Record
	for i := range int(count) {
		if record = zero; r.next(&record) {
			*into = append(*into, convert(&record))
		}
		if r.blame(what, i) {
			return
		}
	}
}

// blame names the record at index i in any fault, and reports whether there is one.
func (r *reader) blame(what string, i int) bool {
	if r.err != nil {
		r.err = fmt.Errorf("%s %d: %w", what, i+1, r.err)
	}
	return r.err != nil
}

// find returns an earlier record, or with a fault the zero value.
func find[T any](r *reader, what string, table []T, at ref) (value T, ok bool) {
	if at == 0 || uint64(at) > uint64(len(table)) {
		r.fail(fmt.Errorf("there is no %s %d before it", what, at))
		return value, false
	}
	return table[at-1], true
}
