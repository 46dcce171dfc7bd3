package installed

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/lamina-gfx/lamina/internal/font/families"
)

func TestAssetsAreScanned(t *testing.T) {
	root := t.TempDir()
	for path, data := range map[string][]byte{
		"com_apple_MobileAsset_Font8/1a.asset/AssetData/A.ttf":                                    gomono.TTF,
		"PreinstalledAssetsV2/InstallWithOs/com_apple_MobileAsset_Font7/2b.asset/AssetData/B.ttf": gomono.TTF,
		"com_apple_MobileAsset_Font8/3c.asset/AssetData/Damaged.ttf":                              gomono.TTF[:100],
	} {
		path = filepath.Join(root, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	fonts := scanAssets(root)
	if len(fonts) != 2 || fonts[1].Family != "gomono" || !fonts[1].Runes.Contains('é') || fonts[1].Runes.Contains('中') {
		t.Errorf("got %d fonts, expected Go Mono twice with its runes", len(fonts))
	}
}

func TestPlatformFamiliesFollowTheRegion(t *testing.T) {
	const (
		windows = "SimSun, Arial Unicode MS, Microsoft YaHei, Microsoft JhengHei, Yu Gothic, MS Gothic, Malgun Gothic"
		macOS   = "Songti SC, PingFang SC, PingFang TC, PingFang HK, Hiragino Sans, Apple SD Gothic Neo"
		linux   = "Noto Sans Yi, Noto Sans CJK HK, Noto Sans CJK JP, Noto Sans CJK KR, Noto Sans CJK SC, Noto Sans CJK TC"
	)
	for tag, expected := range map[string]string{
		"":           "Microsoft YaHei, PingFang SC, Noto Sans CJK SC",
		"en-US":      "Microsoft YaHei, PingFang SC, Noto Sans CJK SC",
		"zh-Hans-HK": "Microsoft YaHei, PingFang SC, Noto Sans CJK SC",
		"zh_TW":      "Microsoft JhengHei, PingFang TC, Noto Sans CJK TC",
		"zh-Hant-HK": "Microsoft JhengHei, PingFang HK, Noto Sans CJK HK",
		"ja":         "Yu Gothic, Hiragino Sans, Noto Sans CJK JP",
		"ko-KR":      "Malgun Gothic, Apple SD Gothic Neo, Noto Sans CJK KR",
	} {
		for i, platform := range []string{windows, macOS, linux} {
			index := Index{Region: families.RegionOf(tag)}
			for _, name := range families.ParseList(platform) {
				index.Fonts = append(index.Fonts, fontscan.Footprint{Family: name, Location: font.FontID{File: name}})
			}
			got := index.Covering(func(func(rune) bool) bool { return true }, Query{Script: language.Han})[0].File
			if name := families.ParseList(expected)[i]; got != name {
				t.Errorf("%q: got %s, expected %s", tag, got, name)
			}
		}
	}
}

func TestRegionComesFromTheEnvironment(t *testing.T) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		t.Skip("the languages come from the system's settings")
	}
	t.Setenv("LC_ALL", "")
	t.Setenv("LC_CTYPE", "")
	t.Setenv("LANG", "ja_JP.UTF-8")
	if got := families.RegionOf(userLanguages()[0]); got != families.Japanese {
		t.Errorf("got region %d, expected Japanese", got)
	}
}
