package compositor_test

import (
	"flag"
	"image"
	"image/draw"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/internal/testutil/scenetest"
	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

var specimens = flag.String("specimens", "", "save small text above FreeType's unhinted and light-hinted text in this `folder`")

// The grid of testdata/freetype.c.
const letterCell, alphabetWidth, alphabetHeight = 20, 26 * 20, 4 * 20

func buildFreeType(t *testing.T) (program string) {
	flags, err := exec.Command(testenv.Program(t, "pkg-config"), "--cflags", "--libs", "freetype2").Output()
	if err != nil {
		testenv.Missing(t, "FreeType's headers are not installed (scripts/setup installs them)")
	}
	program = filepath.Join(t.TempDir(), "freetype")
	args := append([]string{"-o", program, filepath.Join("testdata", "freetype.c")}, strings.Fields(string(flags))...)
	if out, err := exec.Command(testenv.Program(t, "gcc"), args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

// alphabet draws what testdata/freetype.c does, with baselines that are asked
// for between pixels.
func alphabet(face *textlayout.Face, p paint.Paint) func(*compositor.Node) {
	return drawing(func(r *picture.Recorder) {
		for i := range 4 * 26 {
			row, letter := i/26, i%26
			id, _ := face.Font().Glyph('a' + rune(letter))
			at := geom.Pt(float64(letterCell*letter+3)+float64(letter%4)/4, float64(letterCell*row+15)+float64(i%9-4)/10)
			r.Glyphs(textlayout.GlyphRun{Face: face, Size: float64(11 + row), Origin: at, Glyphs: []textlayout.Glyph{{ID: id}}}, p)
		}
	})
}

func TestSmallTextAgreesWithFreeType(t *testing.T) {
	program := buildFreeType(t)
	// Hinting moves outlines, so hinted text is compared by weight alone.
	references := []struct {
		hinting      string
		worst        int
		mean, weight float64
	}{{"none", 40, 4.5, 0.01}, {"light", 255, 255, 0.06}}
	onStage(t, compositor.Options{}, alphabetWidth, alphabetHeight, func(t *testing.T, s *stage) {
		for _, file := range []string{"inter/Inter-roman.var.ttf", "cantarell/Cantarell-Regular.otf"} {
			face := corpusFonts(t, file).Face(textlayout.Style{})
			s.SetBackground(paint.White)
			dark := s.show(t, alphabet(face, black))
			s.SetBackground(paint.Black)
			light := s.show(t, alphabet(face, white))
			for i := 0; i < len(dark.Pix); i += 4 {
				if sum := int(dark.Pix[i]) + int(light.Pix[i]); sum < 254 || sum > 256 {
					t.Fatalf("%s: a pixel is %d dark on light but %d light on dark", file, dark.Pix[i], light.Pix[i])
				}
			}

			sheet := newImage(2*alphabetWidth, 3*alphabetHeight)
			draw.Draw(sheet, dark.Rect, dark, image.Point{}, draw.Src)
			draw.Draw(sheet, dark.Rect.Add(image.Pt(alphabetWidth, 0)), light, image.Point{}, draw.Src)
			for row, ref := range references {
				expected, err := exec.Command(program, testenv.Corpus(t, "fonts/"+file), ref.hinting).Output()
				if err != nil || len(expected) != alphabetWidth*alphabetHeight {
					t.Fatalf("FreeType gave %d bytes: %v", len(expected), err)
				}
				var worst, sum, inked, ours, theirs float64
				for i, v := range expected {
					if g, w := float64(light.Pix[4*i]), float64(v); g+w > 0 {
						worst, sum, inked, ours, theirs = max(worst, math.Abs(g-w)), sum+math.Abs(g-w), inked+1, ours+g, theirs+w
					}
					p := sheet.Pix[sheet.PixOffset(i%alphabetWidth, (row+1)*alphabetHeight+i/alphabetWidth):]
					copy(p, []byte{^v, ^v, ^v, 255})
					copy(p[4*alphabetWidth:], []byte{v, v, v, 255})
				}
				t.Logf("%s, hinting %s: inked pixels differ by %.1f levels on average and %v at worst; ink %+.1f%%", file, ref.hinting, sum/inked, worst, 100*(ours/theirs-1))
				if int(worst) > ref.worst || sum/inked > ref.mean || math.Abs(ours/theirs-1) > ref.weight {
					t.Errorf("that is beyond %+v", ref)
				}
			}
			if *specimens != "" {
				scenetest.Save(t, filepath.Join(*specimens, filepath.Dir(file)+".png"), sheet)
			}
		}
	})
}
