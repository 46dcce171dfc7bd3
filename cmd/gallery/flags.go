package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"os"
	"strconv"
	"strings"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/geom"
)

var errNoOutput = errors.New("-o is missing: name the PNG file to write")

// A sizeFlag is a width and a height, written WxH.
type sizeFlag image.Point

func (s *sizeFlag) String() string { return fmt.Sprintf("%dx%d", s.X, s.Y) }

func (s *sizeFlag) Set(text string) error {
	ws, hs, _ := strings.Cut(strings.ToLower(text), "x")
	w, errW := strconv.Atoi(ws)
	h, errH := strconv.Atoi(hs)
	if errW != nil || errH != nil || min(w, h) < 1 || max(w, h) > maxSide {
		return fmt.Errorf("expected WxH, two whole numbers from 1 to %d", maxSide)
	}
	*s = sizeFlag{w, h}
	return nil
}

func (s *sizeFlag) point() geom.Point { return geom.Pt(float64(s.X), float64(s.Y)) }

// A pointFlag is a position, written X,Y.
type pointFlag geom.Point

func (p *pointFlag) String() string { return fmt.Sprintf("%g,%g", p.X, p.Y) }

func (p *pointFlag) Set(text string) error {
	xs, ys, _ := strings.Cut(text, ",")
	x, errX := strconv.ParseFloat(strings.TrimSpace(xs), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(ys), 64)
	if errX != nil || errY != nil || !geom.Pt(x, y).Finite() {
		return errors.New("expected X,Y, two finite numbers")
	}
	*p = pointFlag{x, y}
	return nil
}

// A rangeFlag is a number between two limits.
type rangeFlag[T int | float64] struct{ value, least, most T }

func inRange[T int | float64](flags *flag.FlagSet, name string, value, least, most T, usage string) *T {
	r := &rangeFlag[T]{value, least, most}
	flags.Var(r, name, usage)
	return &r.value
}

func (r *rangeFlag[T]) String() string { return fmt.Sprint(r.value) }

func (r *rangeFlag[T]) Set(text string) error {
	switch v, err := strconv.ParseFloat(text, 64); {
	case err != nil || !(v >= float64(r.least) && v <= float64(r.most)):
		return fmt.Errorf("expected a number from %v to %v", r.least, r.most)
	case float64(T(v)) != v:
		return errors.New("expected a whole number")
	default:
		r.value = T(v)
		return nil
	}
}

// defaultCorpus is where the corpus lies for a program run in the repository.
const defaultCorpus = "../shared/corpus"

// assetFlags declares where the pages find more fonts and pictures, and returns their loader.
func assetFlags(flags *flag.FlagSet) func() (*pages.Assets, error) {
	var s pages.Sources
	flags.StringVar(&s.Corpus, "corpus", "", "`directory` of the test corpus, for its fonts (default $LAMINA_CORPUS, or "+defaultCorpus+" if it exists)")
	flags.StringVar(&s.Inter, "inter", "", "font `file` for the inter and glyphs pages (default Inter if found, or else embedded fonts)")
	flags.StringVar(&s.Images, "images", "", "`directory` of pictures for the images page (default generated ones)")
	flags.StringVar(&s.Map, "map", "", "SVG `file` for the map page (default a generated city)")
	flags.BoolVar(&s.NoSystemFonts, "no-system-fonts", false, "leave the system's fonts out")
	return func() (*pages.Assets, error) {
		if s.Corpus == "" {
			s.Corpus = os.Getenv("LAMINA_CORPUS")
		}
		if info, err := os.Stat(defaultCorpus); s.Corpus == "" && err == nil && info.IsDir() {
			s.Corpus = defaultCorpus
		}
		return pages.Load(s)
	}
}
