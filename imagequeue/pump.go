package imagequeue

import (
	"context"
	"image"
	"math"
	"time"
)

// pieceBytes bounds a piece, and so how far a Pump can overrun its budget.
const pieceBytes = 1 << 20

// An Uploader makes images resident. It is called on the stream's goroutine,
// inside Pump and Finish, and may call only Watch, Unwatch and Stats there.
// Each Begin is followed, perhaps frames later, by one End or one Abandon. A
// more urgent image may begin before another has ended.
type Uploader interface {
	// Begin announces an image. The levels never change and may be kept.
	// Returning false says that no pieces are needed: End follows at once.
	Begin(m *Image, levels []*image.RGBA) (pieces bool)
	// Piece uploads the part r of pix, which is levels[level]. It is at most
	// 1 MiB, and whole rows unless one row is more than that.
	Piece(m *Image, level int, pix *image.RGBA, r image.Rectangle)
	// End says that every piece has been given.
	End(m *Image)
	// Abandon says that the image was freed or is no longer wanted.
	Abandon(m *Image)
}

// A Report is the outcome of a Pump or a Finish. Its slices are valid until the next one.
type Report struct {
	Ready  []*Image // uploaded whole
	Failed []*Image // failed or freed; see [Image.Err]
	// More says that the budget ran out with work at hand: pump again next
	// frame, since no Wake will say so.
	More bool
	// Pending counts the images still wanted. Unless More is set, they are
	// being decoded, and Wake will be called.
	Pending int
}

// An uploadCursor is the progress of an upload.
type uploadCursor struct {
	begun  bool
	level  int
	offset image.Point
}

// Pump fills the window of decodes and uploads what has been decoded, the most
// urgent first and a piece at a time, until the budget is spent. It always takes
// one step if it can. With workers it never waits for a decode; without, a
// whole decode is one step.
func (s *Stream) Pump(budget time.Duration, u Uploader) Report {
	s.report = Report{Ready: truncateSlice(s.report.Ready), Failed: truncateSlice(s.report.Failed)}
	s.pump(context.Background(), budget, u)
	return s.report
}

// Finish blocks until every wanted image is ready or has failed. If ctx ends
// first it returns that error with what was done, and the rest stays wanted.
func (s *Stream) Finish(ctx context.Context, u Uploader) (Report, error) {
	s.report = Report{Ready: truncateSlice(s.report.Ready), Failed: truncateSlice(s.report.Failed)}
	for {
		s.pump(ctx, math.MaxInt64, u)
		if s.report.Pending == 0 {
			return s.report, nil
		}
		select {
		case <-s.signal:
		case <-ctx.Done():
			return s.report, ctx.Err()
		}
	}
}

func (s *Stream) pump(ctx context.Context, budget time.Duration, u Uploader) {
	start := s.options.Now()
	for _, m := range s.abandoned {
		u.Abandon(m)
	}
	s.abandoned = truncateSlice(s.abandoned)
	for first := true; ; first = false {
		s.mu.Lock()
		s.startWorkers()
		var it *streamItem
		if len(s.completed) > 0 {
			it = s.completed[len(s.completed)-1]
		}
		s.report.More = it != nil || s.options.Workers == 0 && s.firstQueued() != nil
		s.report.Pending = len(s.items)
		s.mu.Unlock()
		if !s.report.More || ctx.Err() != nil || !first && s.options.Now().Sub(start) >= budget {
			return
		}
		if it != nil {
			s.uploadPiece(it, u)
		} else {
			s.decodeSynchronously(ctx)
		}
	}
}

// decodeSynchronously is a worker's step, on the caller's goroutine. Nothing waits for
// upload when it is called, so the byteLimiter does not block.
func (s *Stream) decodeSynchronously(parent context.Context) {
	s.mu.Lock()
	it, ctx := s.claimNextItem(parent)
	s.mu.Unlock()
	if it == nil {
		return
	}
	p, err := it.decode(ctx)
	s.mu.Lock()
	s.finishDecode(ctx, it, p, err)
	s.mu.Unlock()
}

// uploadPiece takes one step with a completed item, which no worker touches.
func (s *Stream) uploadPiece(it *streamItem, u Uploader) {
	m, p := it.image, &it.upload
	if it.pixels != nil && m.Err() == nil {
		levels := it.pixels.levels
		if !p.begun {
			p.begun = true
			if !u.Begin(m, levels) {
				p.level = len(levels)
			}
		}
		if p.level < len(levels) {
			level, pix := p.level, levels[p.level]
			r := p.nextPiece(pix.Rect)
			u.Piece(m, level, pix, r)
			s.mu.Lock()
			s.stats.UploadedBytes += int64(4 * r.Dx() * r.Dy())
			s.mu.Unlock()
		}
		if p.level < len(levels) {
			return
		}
	}
	switch {
	case m.Err() != nil:
		if p.begun {
			u.Abandon(m)
		}
		s.report.Failed = append(s.report.Failed, m)
	case it.pixels != nil:
		u.End(m)
		s.report.Ready = append(s.report.Ready, m)
	default: // it had failed, but has been preloaded since
		s.mu.Lock()
		defer s.mu.Unlock()
		s.removeCompleted(it)
		s.requeue(it)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.removeCompleted(it)
	s.removeItem(it)
}

// nextPiece returns the next piece of a level and moves past it.
func (p *uploadCursor) nextPiece(level image.Rectangle) image.Rectangle {
	const pixels = pieceBytes / 4
	r := image.Rectangle{Min: p.offset, Max: p.offset.Add(image.Pt(pixels, max(1, pixels/level.Dx())))}.Intersect(level)
	switch {
	case r.Max.X < level.Max.X:
		p.offset.X = r.Max.X
	case r.Max.Y < level.Max.Y:
		p.offset = image.Pt(0, r.Max.Y)
	default:
		p.level, p.offset = p.level+1, image.Point{}
	}
	return r
}
