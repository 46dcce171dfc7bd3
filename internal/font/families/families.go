// Package families holds what is known about font families by name: their aliases,
// their CSS generic families, and which of them each platform uses for a script.
// All names are normalised by [font.NormalizeFamily].
package families

import (
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
)

// The CSS generic families that other names resolve to.
const (
	SansSerif = "sans-serif"
	Serif     = "serif"
	Monospace = "monospace"
	Cursive   = "cursive"
	Fantasy   = "fantasy"
	Math      = "math"
	Emoji     = "emoji"
	Fangsong  = "fangsong"
)

// ParseList returns the normalised names of a comma-separated list, without quotes.
func ParseList(list string) []string {
	names := strings.Split(list, ",")
	for i, name := range names {
		names[i] = font.NormalizeFamily(strings.Trim(name, " \t\r\n\"'"))
	}
	return names
}

// Generic returns the generic family that the keyword name stands for, or "" if name is not a keyword.
func Generic(name string) string {
	switch name {
	case "", "sans", "system-ui", "ui-sans-serif", "ui-rounded":
		return SansSerif
	case "ui-serif":
		return Serif
	case "mono", "ui-monospace":
		return Monospace
	case SansSerif, Serif, Monospace, Cursive, Fantasy, Math, Emoji, Fangsong:
		return name
	}
	return ""
}

// members lists well-known families of each generic family, in order of preference.
var members = map[string][]string{
	Serif: ParseList(`Noto Serif, Times New Roman, Times, Liberation Serif, DejaVu Serif, Georgia, Tinos, Nimbus Roman,
		FreeSerif, Cambria, Palatino, Palatino Linotype, Book Antiqua, Garamond, Baskerville, Constantia, New York, Charter`),
	Monospace: ParseList(`Courier New, Courier, Consolas, Menlo, Monaco, Lucida Console, Cascadia Code, Fira Code,
		Source Code Pro, Inconsolata, Cousine, Hack, Iosevka, Fixedsys, Terminal, Lucida Sans Typewriter`),
	Cursive: ParseList("Comic Sans MS, Apple Chancery, Comic Neue, Comic Relief, Z003, URW Chancery L, TeX Gyre Chorus"),
	Fantasy: ParseList("Impact, Papyrus, Copperplate"),
	Math: ParseList(`Cambria Math, STIX Two Math, Latin Modern Math, XITS Math, Noto Sans Math, DejaVu Math TeX Gyre,
		STIXGeneral`),
	Emoji:    ParseList("Apple Color Emoji, Segoe UI Emoji, Noto Color Emoji, Twemoji, Twitter Color Emoji, Noto Emoji"),
	Fangsong: ParseList("FangSong, STFangsong, FandolFang"),
}

// Members returns well-known families of generic, in order of preference. The caller must not change them.
func Members(generic string) []string { return members[generic] }

// Classify returns the generic family that is the last resort for the first name in
// names that is known to be monospaced or serif, or else SansSerif.
func Classify(names []string) string {
	for _, name := range names {
		switch {
		case Generic(name) == Monospace, slices.Contains(members[Monospace], name), IsMonospaced(name):
			return Monospace
		case Generic(name) == Serif, slices.Contains(members[Serif], name), IsSerif(name):
			return Serif
		case Generic(name) == SansSerif:
			return SansSerif
		}
	}
	return SansSerif
}

// IsSerif reports whether name says that its family has serifs, as "Noto Serif Thai" does and "MS Sans Serif" does not.
func IsSerif(name string) bool {
	return strings.Contains(name, "serif") && !strings.Contains(name, "sans")
}

// IsMonospaced reports whether name says that its family is monospaced, as "SF Mono" does and "Monotype Corsiva" does not.
func IsMonospaced(name string) bool {
	return strings.HasSuffix(name, "mono") || strings.HasPrefix(name, "sfmono") || strings.Contains(name, "sansmono")
}

// aliasGroups lists families that have the same metrics, and so replace one another.
var aliasGroups = [][]string{
	ParseList("Arial, Liberation Sans, Arimo, Helvetica, Nimbus Sans, Nimbus Sans L, TeX Gyre Heros"),
	ParseList("Arial Narrow, Liberation Sans Narrow, Helvetica Narrow, Nimbus Sans Narrow"),
	ParseList("Times New Roman, Liberation Serif, Tinos, Times, Nimbus Roman, Nimbus Roman No9 L, TeX Gyre Termes"),
	ParseList("Courier New, Liberation Mono, Cousine, Courier, Nimbus Mono PS, Nimbus Mono L, TeX Gyre Cursor"),
	ParseList("Calibri, Carlito"),
	ParseList("Cambria, Caladea"),
	ParseList("Georgia, Gelasio"),
	ParseList("Comic Sans MS, Comic Relief"),
	ParseList("Palatino, Palatino Linotype, P052, URW Palladio L, TeX Gyre Pagella"),
	ParseList("ITC Bookman, Bookman Old Style, URW Bookman, TeX Gyre Bonum"),
	ParseList("ITC Avant Garde Gothic, URW Gothic, TeX Gyre Adventor"),
	ParseList("New Century Schoolbook, Century Schoolbook, C059, TeX Gyre Schola"),
	ParseList("ITC Zapf Chancery, Z003, TeX Gyre Chorus"),
	ParseList("Bitstream Vera Sans, DejaVu Sans"),
	ParseList("Bitstream Vera Sans Mono, DejaVu Sans Mono"),
	ParseList("Bitstream Vera Serif, DejaVu Serif"),
}

// Aliases returns the families that can replace name, name itself among them, in order
// of preference. It returns nil if none is known. The caller must not change them.
func Aliases(name string) []string {
	for _, group := range aliasGroups {
		if slices.Contains(group, name) {
			return group
		}
	}
	return nil
}
