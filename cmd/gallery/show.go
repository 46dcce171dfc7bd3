package main

import (
	"errors"
	"flag"
	"fmt"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/ui"
	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/window"
)

const title = "Lamina gallery"

func showCommand(flags *flag.FlagSet) func(*job) error {
	v := viewingFlags(flags)
	frames := inRange(flags, "frames", 0, 2, 1_000_000, "scroll the page for this `number` of frames, print their times as JSON and exit")

	return func(j *job) error {
		if v.dir != "" {
			return v.writeFiles(j)
		}
		w, err := window.Open(window.Options{
			Title: title, Size: v.size.point(),
			Compositor: compositor.Options{Backend: j.backend, Scale: *v.scale},
		})
		if errors.Is(err, window.ErrNoDisplay) && *frames == 0 {
			say(j.stderr, "gallery: writing PNG files (%v)", err)
			return v.writeFiles(j)
		} else if err != nil {
			return err
		}
		defer w.Close()
		assets, err := v.loadAssets()
		if err != nil {
			return err
		}

		warn := func(err error) { say(j.stderr, "gallery: %v", err) }
		app := ui.New(w.Compositor(), w, ui.Options{Assets: assets, Page: v.pages[0], Theme: v.theme, Scroll: *v.scroll, Warn: warn})
		addFont := func(name string, data []byte, err error) {
			if err == nil {
				err = assets.AddFont(name, data)
			}
			if err != nil {
				warn(fmt.Errorf("%s: %w", name, err))
			}
			w.Post(app.Rebuild)
		}
		if *frames > 0 {
			fetchFonts(addFont)
			return timeFrames(j, w, app, *frames)
		}
		go fetchFonts(addFont)
		var named compositor.Backend
		return w.Run(func(e window.Event) {
			// WebGPU may give way to the CPU at any frame.
			if info := w.Compositor().Info(); info.Backend != named {
				named = info.Backend
				say(j.stdout, "Back end: %v", info)
			}
			app.Handle(e)
		})
	}
}
