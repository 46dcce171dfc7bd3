package archive

// An op of 6 bytes takes 256 once built, so a bad record at the end of a short file
// could be found only after a gibibyte had been filled. A file of many ops is therefore
// rehearsed: the same code reads it, and keeps only the summary of each picture.

import "github.com/lamina-gfx/lamina/internal/display"

const (
	// maxUnrehearsed ops take about 256 MiB. Up to there, nothing is decoded twice.
	maxUnrehearsed = 1 << 20
	// A rehearsal holds reusedOps at a time.
	reusedOps = 256
	// minOpBytes is the length of the shortest op, {"box": {}}.
	minOpBytes = 6
)

// A picture is a list and its length, which in a rehearsal the list does not know.
type picture struct {
	list *display.List
	ops  int
}

// rehearse returns the fault that allPictures would meet. It works on a copy of r.
func (r *reader) rehearse(count uint32) error {
	trial := *r
	trial.reused = make([]display.Op, reusedOps)
	trial.allPictures(count)
	return trial.err
}

// allPictures reads the rest of the file.
func (r *reader) allPictures(count uint32) {
	readTable(r, "picture", count, &r.pictures, r.picture)
	r.require(count > 0, "it holds no picture")
	r.require(r.ops == 0 && len(r.rest) == 0, "it does not end where its manifest says")
}

func (r *reader) list(at ref) *display.List {
	p, _ := find(r, "picture", r.pictures, at)
	return p.list
}

func (r *reader) picture(record *pictureRecord) (p picture) {
	if record.Static != 0 {
		return r.staticMark(record)
	}
	if r.require(uint64(record.Ops) <= min(r.ops, uint64(len(r.rest)/minOpBytes)), "it has more operations than the archive"); r.err != nil {
		return p
	}
	r.ops -= uint64(record.Ops)
	if count := int(record.Ops); r.reused == nil {
		p.list = r.build(make([]display.Op, count), 0, record.Error.restore())
		p.ops = len(p.list.Ops())
	} else {
		p = r.summarise(count)
	}
	r.fail(within("levels of nesting", uint64(p.list.Summary().Depth), uint64(r.limits.Depth)))
	r.fail(within("shapes drawn", uint64(p.list.Summary().Ops), uint64(r.limits.Ops)))
	return p
}

func (r *reader) staticMark(record *pictureRecord) picture {
	plain, ok := find(r, "picture", r.pictures, record.Static)
	r.require(record.Ops == 0 && record.Error == nil && (!ok || !plain.list.Static()), "a static mark has more than a plain picture")
	// Each mark is a document of its own.
	r.static += uint64(plain.ops)
	if r.fail(within("operations marked static", r.static, uint64(r.limits.Ops))); r.err != nil {
		return picture{}
	}
	return picture{plain.list.AsStatic(), plain.ops}
}

// build fills ops with those of a picture from first on. After a fault the list is empty.
func (r *reader) build(ops []display.Op, first int, err error) *display.List {
	for i := range ops {
		if r.record.reset(); r.next(&r.record) {
			ops[i] = r.op(r.record.decoded())
		}
		if r.blame("operation", first+i) {
			return new(display.List)
		}
	}
	return display.Build(ops, err)
}

// summarise reads count ops, and keeps none.
func (r *reader) summarise(count int) (p picture) {
	var all display.Summary
	for first := 0; first < count && r.err == nil; first += len(r.reused) {
		part := r.build(r.reused[:min(count-first, len(r.reused))], first, nil)
		all.Add(part.Summary())
		p.ops += len(part.Ops())
	}
	p.list = display.New(nil, all, nil)
	return p
}

// withError gives list an error if it has none, as a recorder would have.
func withError(list *display.List, err error) *display.List {
	if err == nil || list.Err() != nil {
		return list
	}
	noted := display.New(list.Ops(), *list.Summary(), err)
	if list.Static() {
		return noted.AsStatic()
	}
	return noted
}
