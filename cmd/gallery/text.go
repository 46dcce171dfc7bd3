package main

import (
	"flag"
	"fmt"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/paint"
	"github.com/lamina-gfx/lamina/picture"
	"github.com/lamina-gfx/lamina/textlayout"
)

func textCommand(flags *flag.FlagSet) func(*job) error {
	var files []string
	at, size := pointFlag{16, 48}, sizeFlag{800, 72}
	flags.Func("font", "font `files`, separated by commas, in order of fallback (default the Go font)", func(list string) error {
		files = append(files, strings.Split(list, ",")...)
		return nil
	})
	em := inRange(flags, "size", 32, 0.01, textlayout.MaxSize, "size of the text in `pixels`")
	flags.Var(&at, "at", "`X,Y` of the left end of the first baseline")
	flags.Var(&size, "canvas", "`WxH` of the PNG in pixels")
	out := flags.String("o", "", "PNG `file` to write")

	return func(j *job) error {
		if *out == "" {
			return errNoOutput
		}
		fonts := textlayout.NewFonts(textlayout.Options{})
		for _, file := range files {
			if _, err := fonts.AddFile(file); err != nil {
				return fmt.Errorf("-font %q: %w", file, err)
			}
		}
		style := textlayout.Style{Size: *em}
		if added := fonts.All(); len(added) > 0 {
			// The first font is drawn as it is, so a variable one stays at its defaults.
			style.Font = added[0]
			for _, axis := range style.Font.Axes() {
				style.Variations = append(style.Variations, textlayout.Variation{Tag: axis.Tag, Value: axis.Default})
			}
		}
		layout := fonts.LayoutSpans([]textlayout.Span{{Text: j.operand, Style: style}}, textlayout.Paragraph{Align: textlayout.Left})
		if err := layout.Err(); err != nil {
			return err
		}
		if n := layout.Missing(); n > 0 {
			say(j.stderr, "gallery text: no font has %d of the characters", n)
		}
		canvas, err := newCanvas(size.point())
		if err != nil {
			return err
		}
		var r picture.Recorder
		r.Text(layout, geom.Pt(at.X, at.Y-layout.Baseline()), paint.Solid(paint.Black))
		return savePicture(j.backend, r.Finish(), canvas, *out)
	}
}
