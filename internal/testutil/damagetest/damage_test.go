package damagetest

import (
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/testutil/fuzztest"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

var rounds = flag.Int("rounds", 2, "how many ways to damage each table and each image")

// damage changes a few bytes of data. Half lie near its start, where counts and offsets are.
func damage(data []byte, round int) {
	random := rand.New(rand.NewPCG(uint64(round), uint64(len(data))))
	for range min(1+random.IntN(4+len(data)/2000), len(data)) {
		at := random.IntN(len(data))
		if random.IntN(2) == 0 {
			at >>= random.IntN(12)
		}
		data[at] = []byte{0, 0xff, data[at] ^ 1<<random.IntN(8), byte(random.Uint32())}[random.IntN(4)]
	}
}

func read(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

var (
	black  = paint.Solid(paint.Black)
	beside = image.Rect(0, 0, 64, 20)
)

// A scene has sound content in the rectangle beside, and a node below it.
type scene struct {
	*compositor.Compositor
	node     *compositor.Node
	expected *image.RGBA
}

func newScene(t *testing.T, sound *picture.Picture) scene {
	s := scene{Compositor: scenetest.New(t, compositor.Options{Backend: compositor.CPU, Threads: 2})}
	s.Root().SetPicture(sound)
	s.node = s.Root().NewChild()
	s.node.SetOffset(geom.Pt(0, 20))
	s.node.SetClipRect(geom.XYWH(0, 0, 256, 60))
	s.expected, _ = s.draw(t)
	return s
}

func (s scene) draw(t *testing.T) (sound *image.RGBA, rejected error) {
	target := image.NewRGBA(image.Rect(0, 0, 256, 80))
	frame, err := s.RenderSettled(t.Context(), target)
	if err != nil {
		t.Fatal(err)
	}
	return target.SubImage(beside).(*image.RGBA), frame.Rejected
}

// show draws p and returns what the frame rejected.
func (s scene) show(t *testing.T, p *picture.Picture) error {
	s.node.SetPicture(p)
	got, rejected := s.draw(t)
	scenetest.Match(t, got, s.expected, 0)
	return rejected
}

func TestFonts(t *testing.T) {
	var r picture.Recorder
	options := textlayout.Options{NoSystemFonts: true}
	r.Text(textlayout.NewFonts(options).Layout("Sound", textlayout.Style{}), geom.Point{}, black)
	s := newScene(t, r.Finish())
	for _, name := range []string{
		"inter/Inter-roman.var.ttf", "cantarell/Cantarell-Regular.otf", "noto-cbdt/NotoColorEmoji-subset-cbdt.ttf",
		"noto-sans/NotoSansArabic-Regular.ttf", "noto-sans/NotoSansDevanagari-Regular.ttf", "noto-sans/NotoSansThai-Regular.ttf",
		"color-fonts/test_glyphs-glyf_colr_1_variable.ttf", "color-fonts/samples-cff2_colr_1.otf", "color-fonts/samples-sbix.ttf",
		"color-fonts/twemoji_smiley-picosvgz.ttf", "twemoji-colrv0/twemoji_smiley-colr_0.ttf",
	} {
		file := read(t, testenv.Corpus(t, "fonts/"+name))
		text := sampleOf(t, file)
		for record := range slices.Chunk(file[12:][:16*binary.BigEndian.Uint16(file[4:])], 16) {
			for round := range *rounds {
				t.Run(fmt.Sprintf("%s/%s/%d", filepath.Base(name), record[:4], round), func(t *testing.T) {
					fuzztest.Frugal(t)
					damaged := slices.Clone(file)
					damage(damaged[binary.BigEndian.Uint32(record[8:]):][:binary.BigEndian.Uint32(record[12:])], round)
					parsed, err := textlayout.Parse(name, damaged)
					if err == nil {
						err = s.showText(t, textlayout.NewFonts(options), parsed[0], text)
					}
					if err != nil && (!errors.Is(err, textlayout.ErrFont) || !strings.Contains(err.Error(), name)) {
						t.Error(err)
					}
				})
			}
		}
	}
}

// sampleOf returns words of the characters of a font.
func sampleOf(t *testing.T, file []byte) string {
	parsed, err := textlayout.Parse("sound", file)
	if err != nil {
		t.Fatal(err)
	}
	var runes []rune
	for r := range parsed[0].Runes() {
		runes = append(runes, r)
	}
	random, text := rand.New(rand.NewPCG(1, 2)), "office AV\n"
	for i := range 60 {
		text += string(runes[random.IntN(min(len(runes), 200))]) + " "[:i%6/5]
	}
	return text
}

func (s scene) showText(t *testing.T, fonts *textlayout.Fonts, font *textlayout.Font, text string) error {
	for range font.Runes() {
		break
	}
	style := textlayout.Style{Font: font, Size: 12, Weight: 700}
	for _, axis := range font.Axes() {
		style.Variations = append(style.Variations, textlayout.Variation{Tag: axis.Tag, Value: axis.Max})
	}
	// The queue's goroutine lays the text out, and nothing above it could recover a panic.
	block := fonts.NewBlock([]textlayout.Span{{Text: text, Style: style}}, textlayout.Paragraph{Width: 256}, 60)
	queue, done := textlayout.NewQueue(textlayout.QueueOptions{}), make(chan struct{})
	queue.Add(block, 0)
	queue.Then(block, func() { close(done) })
	queue.Start(t.Context())
	<-done
	l, _ := block.Layout()
	l.Selection(0, len(text))
	var r picture.Recorder
	r.Text(l, geom.Point{}, black)
	r.VectorText(l, geom.Point{}, black)
	rejected := s.show(t, r.Finish())
	if l.Err() != nil && rejected == nil {
		t.Errorf("the frame says nothing of %v", l.Err())
	}
	return rejected
}

func TestImages(t *testing.T) {
	root := testenv.Corpus(t, "images")
	paths, _ := filepath.Glob(filepath.Join(root, "*", "*"))
	// A changed header may rightly ask for much memory, as far as this allows.
	cache := imagequeue.NewCache(imagequeue.CacheOptions{MaxPixels: 1 << 22})
	var r picture.Recorder
	r.Image(cache.Image(imagequeue.File(filepath.Join(root, "pngsuite", "basn6a08.png")), imagequeue.Options{}), geom.XYWH(0, 0, 64, 20))
	s, failed := newScene(t, r.Finish()), 0
	for _, path := range paths {
		file, name := read(t, path), filepath.Base(path)
		if len(file) > 64<<10 || !slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp"}, filepath.Ext(path)) {
			continue
		}
		for round := range *rounds {
			t.Run(fmt.Sprint(name, "/", round), func(t *testing.T) {
				fuzztest.Frugal(t)
				damaged := slices.Clone(file)
				damage(damaged, round)
				img := cache.Image(imagequeue.Bytes(name, damaged), imagequeue.Options{Fit: image.Pt(round%2*9, 0)})
				defer img.Free()
				r.Image(img, geom.XYWH(0, 0, 40, 40))
				rejected := s.show(t, r.Finish())
				if img.State() == imagequeue.Ready && rejected == nil {
					return
				}
				if failed++; img.Err() == nil || !errors.Is(rejected, img.Err()) || !strings.Contains(rejected.Error(), name) {
					t.Errorf("the image is %v with %v, and the frame says %v", img.State(), img.Err(), rejected)
				}
			})
		}
	}
	if failed == 0 {
		t.Error("no damage was noticed")
	}
}
