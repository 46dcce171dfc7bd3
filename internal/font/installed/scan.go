// Package installed lists the system's fonts and ranks them for a family or a grapheme.
package installed

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"

	"github.com/lamina-gfx/lamina/internal/font/families"
	"github.com/lamina-gfx/lamina/internal/font/gotext"
)

// An Index describes the installed fonts and the user's preferences. It is immutable.
type Index struct {
	Fonts []fontscan.Footprint
	// Region is that of the user's first language that is written in Han, or zero.
	Region families.Region
}

// Scan returns the index of this system. It is empty where there are no fonts to read.
func Scan() *Index {
	index := &Index{}
	// A system whose fonts cannot be listed has none to fall back on: Layout.Missing reports the effect.
	index.Fonts, _ = scanStandardDirectories()
	if runtime.GOOS == "darwin" {
		index.Fonts = append(index.Fonts, scanAssets("/System/Library/AssetsV2")...)
	}
	for _, tag := range userLanguages() {
		if index.Region == 0 {
			index.Region = families.RegionOf(tag)
		}
	}
	return index
}

// scanStandardDirectories runs go-text's scanner, which fails unless it has a directory to keep its index in.
func scanStandardDirectories() (fonts []fontscan.Footprint, err error) {
	defer gotext.Recover(&err)
	directory, err := os.UserCacheDir()
	if err == nil {
		directory = filepath.Join(directory, "lamina")
		err = os.MkdirAll(directory, 0o755)
	}
	if err != nil {
		directory, err = os.MkdirTemp("", "lamina")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(directory) }()
	}
	return fontscan.SystemFonts(log.New(io.Discard, "", 0), directory)
}

// scanAssets lists the fonts that macOS keeps as assets under root, PingFang among
// them. go-text's scanner neither knows root nor accepts further directories.
func scanAssets(root string) (fonts []fontscan.Footprint) {
	const pattern = "com_apple_MobileAsset_Font*/*.asset/AssetData/*"
	downloaded, _ := filepath.Glob(filepath.Join(root, pattern))
	preinstalled, _ := filepath.Glob(filepath.Join(root, "PreinstalledAssetsV2/InstallWithOs", pattern))
	for _, path := range slices.Concat(downloaded, preinstalled) {
		if described, err := describeFile(path); err == nil {
			fonts = append(fonts, described...)
		}
	}
	return fonts
}

// describeFile returns the family, aspect and runes of each font in the file at path.
func describeFile(path string) (fonts []fontscan.Footprint, err error) {
	defer gotext.Recover(&err)
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	loaders, err := ot.NewLoaders(file)
	if err != nil {
		return nil, err
	}
	for i, loader := range loaders {
		runes, err := readRunes(loader)
		if err != nil {
			return nil, err
		}
		description, _ := font.Describe(loader, nil)
		fonts = append(fonts, fontscan.Footprint{
			Location: fontscan.Location{File: path, Index: uint16(i)},
			Family:   font.NormalizeFamily(description.Family), Aspect: description.Aspect, Runes: runes,
		})
	}
	return fonts, nil
}

func readRunes(loader *ot.Loader) (runes fontscan.RuneSet, err error) {
	raw, err := loader.RawTable(ot.MustNewTag("cmap"))
	if err != nil {
		return nil, err
	}
	table, _, err := tables.ParseCmap(raw)
	if err != nil {
		return nil, err
	}
	cmap, _, err := font.ProcessCmap(table, tables.FPNone)
	if err != nil {
		return nil, err
	}
	for iterator := cmap.Iter(); iterator.Next(); {
		r, _ := iterator.Char()
		runes.Add(r)
	}
	return runes, nil
}
