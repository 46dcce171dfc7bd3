package pages

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	arabic "eliasnaur.com/font/noto/sans/arabic/regular"
	"eliasnaur.com/font/roboto/robotobold"
	"eliasnaur.com/font/roboto/robotobolditalic"
	"eliasnaur.com/font/roboto/robotoitalic"
	"eliasnaur.com/font/roboto/robotolight"
	"eliasnaur.com/font/roboto/robotolightitalic"
	"eliasnaur.com/font/roboto/robotomedium"
	"eliasnaur.com/font/roboto/robotomediumitalic"
	"eliasnaur.com/font/roboto/robotoregular"

	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/textlayout"
)

// Sources says where there are fonts besides the embedded ones, and pictures. All
// are optional.
type Sources struct {
	// Corpus is the directory of the test corpus.
	Corpus string
	// Inter is a font file to show instead of Inter.
	Inter         string
	NoSystemFonts bool
	// Images is a directory to search for image files.
	Images string
	// Map is an SVG file to show instead of the generated city.
	Map string
}

// Assets holds the fonts, texts and pictures of the pages. It is safe for
// concurrent use.
type Assets struct {
	fonts *textlayout.Fonts
	// specimen returns the font to show off, or nil if none was given or found.
	specimen func() *textlayout.Font
	// declarations holds the corpus's translations of one long text.
	declarations []document
	// colorFonts returns the colour fonts of the corpus and the system.
	colorFonts func() []colorFont
	images     *imagequeue.Cache
	photos     []imagequeue.Source
	// atlas returns what the map page shows.
	atlas func() *sheet
}

// Load reads the fonts and texts.
func Load(s Sources) (*Assets, error) {
	a := &Assets{fonts: textlayout.NewFonts(textlayout.Options{NoSystemFonts: s.NoSystemFonts})}
	for _, data := range [][]byte{
		robotoregular.TTF, robotoitalic.TTF, robotolight.TTF, robotolightitalic.TTF,
		robotomedium.TTF, robotomediumitalic.TTF, robotobold.TTF, robotobolditalic.TTF,
		arabic.TTF,
	} {
		if err := a.AddFont("embedded font", data); err != nil {
			return nil, err
		}
	}
	for _, f := range LargeFonts {
		if f.Data == nil {
			continue
		}
		if err := a.AddFont(f.Name, f.Data); err != nil {
			return nil, err
		}
	}
	a.colorFonts = sync.OnceValue(func() []colorFont { return findColorFonts(s) })
	a.images = imagequeue.NewCache(imagequeue.CacheOptions{})
	var err error
	if a.photos, err = findPhotos(s.Images); err != nil {
		return nil, fmt.Errorf("images: %w", err)
	}
	if a.atlas = sync.OnceValue(func() *sheet { return city(a.fonts) }); s.Map != "" {
		drawing, err := loadSheet(s.Map)
		if err != nil {
			return nil, fmt.Errorf("map: %w", err)
		}
		a.atlas = func() *sheet { return drawing }
	}
	if s.Corpus != "" {
		if err := a.loadCorpus(s.Corpus); err != nil {
			return nil, fmt.Errorf("corpus: %w", err)
		}
		if inter := filepath.Join(s.Corpus, "fonts/inter/Inter-roman.var.ttf"); s.Inter == "" && exists(inter) {
			s.Inter = inter
		}
	}
	if s.Inter != "" {
		fonts, err := textlayout.ParseFile(s.Inter)
		if err != nil {
			return nil, err
		}
		a.specimen = func() *textlayout.Font { return fonts[0] }
		return a, nil
	}
	// Asking for a family scans the system's fonts, so it waits for a page that needs it.
	a.specimen = sync.OnceValue(func() *textlayout.Font {
		if f := a.fonts.Face(textlayout.Style{Family: "Inter Variable, Inter"}).Font(); len(f.Axes()) > 0 {
			return f
		}
		return nil
	})
	return a, nil
}

// A LargeFont is a font file that a browser fetches, and other builds embed.
type LargeFont struct {
	Name string
	// Data is nil in a browser.
	Data []byte
}

// LargeFonts lists those fonts, in the order that they are to be added.
var LargeFonts = []LargeFont{{"NotoSansJP-Regular.otf", japaneseFont}, {"NotoColorEmoji.ttf", emojiFont}}

// AddFont adds a font file, for the pages that are opened from now on.
func (a *Assets) AddFont(name string, data []byte) error {
	fonts, err := textlayout.Parse(name, data)
	a.fonts.Add(fonts...)
	return err
}

// Fonts returns the fonts of the pages.
func (a *Assets) Fonts() *textlayout.Fonts { return a.fonts }

// loadCorpus adds what the corpus has of five scripts' fonts and texts.
func (a *Assets) loadCorpus(dir string) error {
	if _, err := os.ReadDir(dir); err != nil {
		return err
	}
	for _, script := range []struct{ language, tag, font string }{
		{"Arabic", "ar", ""},
		{"Hindi", "hi", "noto-sans/NotoSansDevanagari-Regular.ttf"},
		{"Hebrew", "he", "noto-sans/NotoSansHebrew-Regular.ttf"},
		{"Thai", "th", "noto-sans/NotoSansThai-Regular.ttf"},
		{"Chinese", "zh", "droid-cjk/DroidSansFallback-subset.ttf"},
	} {
		if name := filepath.Join(dir, "fonts", script.font); script.font != "" && exists(name) {
			if _, err := a.fonts.AddFile(name); err != nil {
				return err
			}
		}
		if name := filepath.Join(dir, "text/udhr", strings.ToLower(script.language)+".txt"); exists(name) {
			text, err := os.ReadFile(name)
			if err != nil {
				return err
			}
			a.declarations = append(a.declarations, document{script.language, script.tag, string(text)})
		}
	}
	return nil
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return !errors.Is(err, fs.ErrNotExist)
}
