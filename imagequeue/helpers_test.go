package imagequeue

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func assertEqual[T comparable](t testing.TB, description string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Fatalf("%s: got %v, expected %v", description, actual, expected)
	}
}

// assertFormatsAs compares a value with how it should print.
func assertFormatsAs[T any](t testing.TB, description string, actual T, expected string) {
	t.Helper()
	assertEqual(t, description, fmt.Sprint(actual), expected)
}

func randomImage(w, h int, seed uint64) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, w, h))
	r := rand.NewPCG(seed, 1)
	for i := range m.Pix {
		m.Pix[i] = byte(r.Uint64())
	}
	return m
}

func encodePNG(m image.Image) []byte {
	var b bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&b, m); err != nil {
		panic(err)
	}
	return b.Bytes()
}

var tinyPNG = encodePNG(randomImage(4, 4, 0))

func equalLevels(a, b []*image.RGBA) bool {
	return slices.EqualFunc(a, b, func(a, b *image.RGBA) bool { return a.Rect == b.Rect && bytes.Equal(a.Pix, b.Pix) })
}

func imageNames(images []*Image) []string {
	out := []string{}
	for _, m := range images {
		out = append(out, m.Name())
	}
	return out
}

// A fakeFileSystem serves files by name, counts what happens to them, and can hold each
// open until the test releases it. A file it was not given is tiny.
type fakeFileSystem struct {
	mu                  sync.Mutex
	files               map[string][]byte
	errs                map[string]error
	blocked             map[string]chan struct{}
	opened              []string
	open, peak          int
	ignoresCancellation bool // held files ignore cancellation
}

func newFakeFileSystem(blocked ...string) *fakeFileSystem {
	d := &fakeFileSystem{files: map[string][]byte{}, errs: map[string]error{}, blocked: map[string]chan struct{}{}}
	for _, name := range blocked {
		d.blocked[name] = make(chan struct{})
	}
	return d
}

func (d *fakeFileSystem) release(names ...string) {
	for _, name := range names {
		close(d.blocked[name])
	}
}

func (d *fakeFileSystem) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	d.mu.Lock()
	d.opened = append(d.opened, name)
	d.open++
	d.peak = max(d.peak, d.open)
	data, ok := d.files[name]
	err := d.errs[name]
	d.mu.Unlock()
	if !ok {
		data = tinyPNG
	}
	if d.ignoresCancellation {
		ctx = context.Background()
	}
	if blocked := d.blocked[name]; blocked != nil {
		select {
		case <-blocked:
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	f := fakeFile{bytes.NewReader(data), d}
	if err != nil {
		_ = f.Close()
		return nil, err
	}
	return f, nil
}

type fakeFile struct {
	io.Reader
	d *fakeFileSystem
}

func (f fakeFile) Close() error {
	f.d.mu.Lock()
	defer f.d.mu.Unlock()
	f.d.open--
	return nil
}

// openedNames returns the names opened so far, sorted.
func (d *fakeFileSystem) openedNames() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Sorted(slices.Values(d.opened))
}

func (d *fakeFileSystem) requests(names ...string) (out []Request) {
	for _, name := range names {
		out = append(out, Request{Source: Opener(name, d.Open)})
	}
	return out
}

func (d *fakeFileSystem) images(c *Cache, names ...string) (out []*Image) {
	for _, r := range d.requests(names...) {
		out = append(out, c.Image(r.Source, r.Options))
	}
	return out
}

// A fakeUploader is an Uploader that rebuilds images from their pieces and checks the
// protocol. Each piece takes a millisecond on its clock.
type fakeUploader struct {
	t        testing.TB
	now      time.Time
	begun    map[*Image][]*image.RGBA
	resident map[*Image][]*image.RGBA
	log      []string
	pieces   int
	onPiece  func()
	noPieces bool
}

func newFakeUploader(t testing.TB) *fakeUploader {
	return &fakeUploader{t: t, begun: map[*Image][]*image.RGBA{}, resident: map[*Image][]*image.RGBA{}}
}

func (s *fakeUploader) Now() time.Time { return s.now }

func (s *fakeUploader) Begin(m *Image, levels []*image.RGBA) bool {
	assertEqual(s.t, "begun twice", s.begun[m] != nil, false)
	s.log = append(s.log, "begin "+m.Name())
	if s.noPieces {
		s.begun[m] = levels
		return false
	}
	for _, l := range levels {
		s.begun[m] = append(s.begun[m], image.NewRGBA(l.Rect))
	}
	return true
}

func (s *fakeUploader) Piece(m *Image, level int, pix *image.RGBA, r image.Rectangle) {
	if n := 4 * r.Dx() * r.Dy(); n == 0 || n > 1<<20 {
		s.t.Fatalf("a piece of %d bytes", n)
	}
	dst := s.begun[m][level]
	for y := r.Min.Y; y < r.Max.Y; y++ {
		copy(dst.Pix[dst.PixOffset(r.Min.X, y):][:4*r.Dx()], pix.Pix[pix.PixOffset(r.Min.X, y):])
	}
	s.pieces++
	s.now = s.now.Add(time.Millisecond)
	if s.onPiece != nil {
		s.onPiece()
	}
}

func (s *fakeUploader) End(m *Image) {
	s.resident[m] = s.begun[m]
	s.close("end ", m)
}

func (s *fakeUploader) Abandon(m *Image) { s.close("abandon ", m) }

func (s *fakeUploader) close(how string, m *Image) {
	assertEqual(s.t, how+"after begin", s.begun[m] != nil, true)
	s.log = append(s.log, how+m.Name())
	delete(s.begun, m)
}
