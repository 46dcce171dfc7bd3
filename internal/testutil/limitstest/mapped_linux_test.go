package limitstest

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/colrlayers"
	"github.com/lamina-gfx/lamina/internal/font/sfnt"
	ct "github.com/lamina-gfx/lamina/internal/testutil/colrtest"
	"github.com/lamina-gfx/lamina/textlayout"
)

// writeSbixFont writes a sparse font file whose sbix table has tableSize bytes, and returns its path.
// Glyphs 1 to 3 are "A" to "C", and have bitmaps.
func writeSbixFont(t *testing.T, tableSize int) string {
	var bitmap bytes.Buffer
	if err := png.Encode(&bitmap, image.NewNRGBA(image.Rect(0, 0, 8, 8))); err != nil {
		t.Fatal(err)
	}
	record := join(u16(0, 0), []byte("png "), bitmap.Bytes())
	size := len(record)
	table := join(u16(1, 1), u32(1, 12), u16(8, 72), u32(24, 24, 24+size, 24+2*size, 24+3*size), slices.Repeat(record, 3))
	glyphs := []ct.Glyph{{Rune: 'A'}, {Rune: 'B'}, {Rune: 'C'}}
	file := ct.Font{Glyphs: glyphs, Tables: map[string][]byte{"sbix": table}}.Bytes()
	copy(file[bytes.Index(file, []byte("sbix"))+12:], u32(tableSize)) // the table is the last in the file
	path := filepath.Join(t.TempDir(), "emoji.ttf")
	if err := errors.Join(os.WriteFile(path, file, 0o644), os.Truncate(path, int64(len(file)+tableSize))); err != nil {
		t.Fatal(err)
	}
	return path
}

// getMappedKiB returns the resident size of the mapping of path, or -1 if there is none.
func getMappedKiB(t *testing.T, path string) (size int) {
	mappings, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		t.Fatal(err)
	}
	_, mapping, ok := strings.Cut(string(mappings), path)
	if !ok {
		return -1
	}
	_, resident, _ := strings.Cut(mapping, "Rss:")
	if _, err := fmt.Sscan(resident, &size); err != nil {
		t.Fatal(err)
	}
	return size
}

func parseFontFile(t *testing.T, path string) *textlayout.Font {
	parsed, err := textlayout.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return parsed[0]
}

// drawBitmap lays out letter in font, and decodes its bitmap.
func drawBitmap(font *textlayout.Font, letter string) error {
	run := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true}).Layout(letter, textlayout.Style{Font: font}).Runs()[0]
	g, err := colrlayers.New(0).Glyph(run.Face, run.Glyphs[0].ID, colrlayers.Options{})
	if err == nil && g.Picture == nil {
		return errors.New("there is no bitmap")
	}
	return err
}

func TestLargeFontIsReadInPlace(t *testing.T) {
	path := writeSbixFont(t, 180<<20)
	var font *textlayout.Font
	c := measure(func() error {
		font = parseFontFile(t, path)
		return drawBitmap(font, "A")
	})
	if resident := getMappedKiB(t, path); c.err != nil || c.bytes > 4<<20 || resident < 0 || resident > 4<<10 {
		t.Errorf("it took %v, and %d KiB of the file are resident; error %v", c, resident, c.err)
	}
	head := font.Table("head")
	for i := 0; i < 1000 && getMappedKiB(t, path) >= 0; i++ {
		runtime.GC()
	}
	if getMappedKiB(t, path) >= 0 || head[1] != 1 {
		t.Error("the mapping should end with the font, and a table should outlive both")
	}
}

func TestMappedFontSurvivesChangesToItsFile(t *testing.T) {
	path := writeSbixFont(t, sfnt.MinMappedSize)
	font := parseFontFile(t, path)
	if err := errors.Join(os.Rename(writeSbixFont(t, 1<<10), path), drawBitmap(font, "A"), font.Err()); err != nil {
		t.Errorf("after a rename: %v", err)
	}

	path = writeSbixFont(t, sfnt.MinMappedSize)
	font = parseFontFile(t, path)
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	for name, err := range map[string]error{"drawing": drawBitmap(font, "B"), "Font.Err": font.Err()} {
		if !errors.Is(err, sfnt.ErrFileChanged) {
			t.Errorf("%s after truncation: got %v", name, err)
		}
	}
	if font.Table("head") != nil || font.File().Data != nil {
		t.Error("a truncated file still gives data")
	}
}
