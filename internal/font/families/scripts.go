package families

import (
	"slices"

	"github.com/go-text/typesetting/language"
	bcp47 "golang.org/x/text/language"
)

// A Region is one of the traditions of drawing Han characters. The zero Region is unknown.
type Region uint8

// The regions.
const (
	SimplifiedChinese Region = iota + 1
	TraditionalChinese
	HongKong
	Japanese
	Korean
)

// RegionOf returns the region of the BCP 47 tag, or zero if its language is not written in Han.
func RegionOf(tag string) Region {
	parsed := bcp47.Make(tag)
	script, _ := parsed.Script()
	territory, _ := parsed.Region()
	switch script.String() {
	case "Jpan":
		return Japanese
	case "Kore":
		return Korean
	case "Hans":
		return SimplifiedChinese
	case "Hant":
		if territory.String() == "HK" || territory.String() == "MO" {
			return HongKong
		}
		return TraditionalChinese
	}
	return 0
}

// RegionOfScript returns the only region that uses script, or zero.
func RegionOfScript(script language.Script) Region {
	switch script {
	case language.Hiragana, language.Katakana:
		return Japanese
	case language.Hangul:
		return Korean
	case language.Bopomofo:
		return TraditionalChinese
	}
	return 0
}

// Each list below names the families of macOS, of Windows and then of Linux.

var sansByRegion = map[Region][]string{
	SimplifiedChinese: ParseList(`PingFang SC, Hiragino Sans GB, Heiti SC, Microsoft YaHei, Microsoft YaHei UI, DengXian, SimHei,
		Noto Sans CJK SC, Noto Sans SC, Source Han Sans SC, Source Han Sans CN, WenQuanYi Micro Hei, WenQuanYi Zen Hei`),
	TraditionalChinese: ParseList(`PingFang TC, Heiti TC, Microsoft JhengHei, Microsoft JhengHei UI,
		Noto Sans CJK TC, Noto Sans TC, Source Han Sans TC, Source Han Sans TW`),
	HongKong: ParseList("PingFang HK, Noto Sans CJK HK, Noto Sans HK, Source Han Sans HC, Source Han Sans HK"),
	Japanese: ParseList(`Hiragino Sans, Hiragino Kaku Gothic ProN, Yu Gothic, Yu Gothic UI, Meiryo, MS PGothic, MS Gothic,
		Noto Sans CJK JP, Noto Sans JP, Source Han Sans, Source Han Sans JP, IPAexGothic, IPAPGothic, TakaoPGothic, VL PGothic`),
	Korean: ParseList(`Apple SD Gothic Neo, AppleGothic, Malgun Gothic, Gulim, Dotum,
		Noto Sans CJK KR, Noto Sans KR, Source Han Sans K, Source Han Sans KR, NanumGothic, UnDotum`),
}

var serifByRegion = map[Region][]string{
	SimplifiedChinese:  ParseList("Songti SC, SimSun, SimSun-ExtB, Noto Serif CJK SC, Noto Serif SC, Source Han Serif SC"),
	TraditionalChinese: ParseList("Songti TC, PMingLiU, MingLiU, PMingLiU-ExtB, Noto Serif CJK TC, Noto Serif TC, Source Han Serif TC"),
	HongKong:           ParseList("MingLiU_HKSCS, Noto Serif CJK HK, Noto Serif HK, Source Han Serif HC"),
	Japanese: ParseList(`Hiragino Mincho ProN, Yu Mincho, MS PMincho,
		Noto Serif CJK JP, Noto Serif JP, Source Han Serif, IPAexMincho`),
	Korean: ParseList("AppleMyungjo, Batang, Noto Serif CJK KR, Noto Serif KR, Source Han Serif K, NanumMyeongjo"),
}

// ForRegion returns the families for Han, kana and Hangul in order of preference: those
// of region first, and within a region those that have serifs if serif is set.
func ForRegion(region Region, serif bool) (names []string) {
	preferred, other := sansByRegion, serifByRegion
	if serif {
		preferred, other = other, preferred
	}
	if region == HongKong {
		names = slices.Concat(preferred[HongKong], preferred[TraditionalChinese], other[HongKong], other[TraditionalChinese])
	}
	for _, r := range [...]Region{region, SimplifiedChinese, TraditionalChinese, Japanese, Korean} {
		names = slices.Concat(names, preferred[r], other[r])
	}
	return names
}

var (
	european = ParseList("Helvetica Neue, Lucida Grande, Segoe UI, Noto Sans, DejaVu Sans")
	symbols  = ParseList(`Lucida Grande, Apple Symbols, Segoe UI, Segoe UI Symbol, Cambria Math,
		Noto Sans, DejaVu Sans, Noto Sans Symbols, Noto Sans Symbols2, Noto Sans Math`)
)

// byScript omits the scripts that each platform has one font for, or a Noto font named after the script.
var byScript = map[language.Script][]string{
	language.Common: symbols, language.Latin: european, language.Greek: european, language.Cyrillic: european,
	language.Arabic:     ParseList("Geeza Pro, Segoe UI, Tahoma, Noto Sans Arabic, Noto Naskh Arabic"),
	language.Hebrew:     ParseList("Arial Hebrew, Segoe UI, Noto Sans Hebrew"),
	language.Armenian:   ParseList("Mshtakan, Segoe UI, Noto Sans Armenian"),
	language.Georgian:   ParseList("Helvetica Neue, Segoe UI, Noto Sans Georgian"),
	language.Thai:       ParseList("Thonburi, Leelawadee UI, Tahoma, Noto Sans Thai"),
	language.Lao:        ParseList("Lao Sangam MN, Leelawadee UI, Noto Sans Lao"),
	language.Khmer:      ParseList("Khmer Sangam MN, Leelawadee UI, Noto Sans Khmer"),
	language.Myanmar:    ParseList("Myanmar Sangam MN, Myanmar Text, Noto Sans Myanmar"),
	language.Devanagari: ParseList("Kohinoor Devanagari, Devanagari Sangam MN, Nirmala UI, Noto Sans Devanagari"),
	language.Bengali:    ParseList("Kohinoor Bangla, Bangla Sangam MN, Nirmala UI, Noto Sans Bengali"),
	language.Gujarati:   ParseList("Kohinoor Gujarati, Gujarati Sangam MN, Nirmala UI, Noto Sans Gujarati"),
	language.Gurmukhi:   ParseList("Gurmukhi Sangam MN, Nirmala UI, Noto Sans Gurmukhi"),
	language.Oriya:      ParseList("Oriya Sangam MN, Nirmala UI, Noto Sans Oriya"),
	language.Tamil:      ParseList("Tamil Sangam MN, Nirmala UI, Noto Sans Tamil"),
	language.Telugu:     ParseList("Kohinoor Telugu, Telugu Sangam MN, Nirmala UI, Noto Sans Telugu"),
	language.Kannada:    ParseList("Kannada Sangam MN, Nirmala UI, Noto Sans Kannada"),
	language.Malayalam:  ParseList("Malayalam Sangam MN, Nirmala UI, Noto Sans Malayalam"),
	language.Sinhala:    ParseList("Sinhala Sangam MN, Nirmala UI, Noto Sans Sinhala"),
	language.Tibetan:    ParseList("Kailasa, Microsoft Himalaya, Noto Serif Tibetan"),
	language.Ethiopic:   ParseList("Kefa, Ebrima, Noto Sans Ethiopic"),
}

// ForScript returns the families that platforms use for script, in order of
// preference. The caller must not change them.
func ForScript(script language.Script) []string { return byScript[script] }
