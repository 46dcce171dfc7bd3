package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/compositor"
)

// A viewing holds the flags that say which pages to draw and how.
type viewing struct {
	pages         []pages.Page
	theme         pages.Theme
	size          sizeFlag
	scale, scroll *float64
	// dir is empty unless a directory was named.
	dir string
	// archive also saves each frame as a picture archive.
	archive    bool
	loadAssets func() (*pages.Assets, error)
}

var defaultDir = filepath.Join("out", "gallery")

func viewingFlags(flags *flag.FlagSet) *viewing {
	v := &viewing{pages: pages.All, theme: pages.Light, size: sizeFlag{1280, 880}, loadAssets: assetFlags(flags)}
	flags.Func("page", "`name` of one page: "+pages.Names()+" (default all, and in a window the first)", func(name string) error {
		page, err := pages.Find(name)
		v.pages = []pages.Page{page}
		return err
	})
	flags.Func("theme", "`name` of the theme: light or dark (default light)", func(name string) error {
		var known bool
		if v.theme, known = map[string]pages.Theme{"light": pages.Light, "dark": pages.Dark}[name]; !known {
			return errors.New("expected light or dark")
		}
		return nil
	})
	flags.Var(&v.size, "size", "`WxH` in scene units; the pixels are this times the scale, rounded up")
	v.scale = inRange(flags, "scale", 1, 0.05, 32, "device `pixels` in a scene unit")
	v.scroll = inRange(flags, "scroll", 0.0, 0, 1e9, "scene `units` to scroll down first, as far as the page goes")
	flags.StringVar(&v.dir, "o", "", "`directory` for the files, each named PAGE.png (default "+defaultDir+")")
	return v
}

func shotCommand(flags *flag.FlagSet) func(*job) error {
	v := viewingFlags(flags)
	flags.BoolVar(&v.archive, "archive", false, "also save each frame as PAGE.lamina, a picture archive that render draws")
	return v.writeFiles
}

func (v *viewing) writeFiles(j *job) error {
	canvas, err := newCanvas(v.size.point().Mul(*v.scale))
	if err != nil {
		return err
	}
	assets, err := v.loadAssets()
	if err != nil {
		return err
	}
	// One frame needs no text laid out ahead.
	c, err := compositor.New(compositor.Options{
		Backend: j.backend, Scale: *v.scale, Background: v.theme.Background, Preparation: compositor.PrepareNever,
	})
	if err != nil {
		return err
	}
	defer c.Close()
	say(j.stdout, "Back end: %v", c.Info())
	for _, page := range v.pages {
		name, err := filepath.Abs(filepath.Join(cmp.Or(v.dir, defaultDir), page.Name+".png"))
		if err != nil {
			return err
		}
		view := page.Open(c.Root(), v.size.point(), v.theme, assets)
		view.ScrollTo(*v.scroll)
		if err := errors.Join(view.Err(), save(c, canvas, name)); err != nil {
			return fmt.Errorf("page %s: %w", page.Name, err)
		}
		say(j.stdout, "Wrote %s", name)
		if v.archive {
			name = strings.TrimSuffix(name, ".png") + ".lamina"
			if err := saveArchive(c, canvas.Rect.Size(), name); err != nil {
				return fmt.Errorf("page %s: %w", page.Name, err)
			}
			say(j.stdout, "Wrote %s", name)
		}
		view.Close()
	}
	return nil
}
