package colrlayers

import (
	"bytes"
	"iter"
	"strings"
)

// Fonts put thousands of glyphs in one document so that they can share shapes,
// and a screen shows few of them. Finding where its elements start and end takes
// a tenth of the time of parsing it, and a quarter of the memory. Each glyph is
// then parsed from an excerpt: its own element and those that it refers to.

const (
	// minIndexed is the size from which a document is worth an index.
	minIndexed = 32 << 10
	// maxShared bounds what is parsed again for each of the ids within it.
	maxShared = 64 << 10
	// idEnds are the characters that may follow the id in a reference.
	idEnds = "\"')#< \t\r\n"
)

// An index finds the pieces of a document: the children of its root, and of the
// plain defs elements there. A piece inherits from the root alone, so it means
// the same in an excerpt.
type index struct {
	head   string // up to the end of the root's start tag
	pieces []string
	ids    map[string]int32 // the piece that holds each id
}

// newIndex returns nil for a document that has to be parsed whole: one with a
// style sheet, entities or anything else that reaches beyond a piece.
func newIndex(text string) *index {
	at := strings.Index(text, "<svg")
	if len(text) < minIndexed || at < 0 || strings.Contains(text, "&") || strings.Contains(text, "!") {
		return nil
	}
	x := &index{ids: make(map[string]int32, len(text)/1024)}
	depth, top, start, ids := 0, 1, 0, 0 // a piece starts and ends at the depth top
	for at < len(text) {
		// XML allows no < in an attribute. It does allow >, which would come twice.
		length := strings.IndexByte(text[at+1:], '<') + 1
		if length == 0 {
			length = len(text) - at
		}
		end := strings.IndexByte(text[at:at+length], '>') + 1
		tag := text[at : at+end]
		if end < 3 || strings.Contains(text[at+end:at+length], ">") || tag[1] == '?' {
			return nil
		}
		if i := strings.IndexAny(tag, " \t\r\n/>"); strings.HasSuffix(tag[:i], "style") {
			return nil
		}
		switch closing := tag[1] == '/'; {
		case depth == 0:
			if x.head != "" || strings.Contains(tag, "glyph") {
				return nil
			}
			x.head, depth = text[:at+end], 1
		case depth == 1 && tag == "<defs>":
			depth, top = 2, 2
		case depth == top && closing:
			depth, top = depth-1, 1
		default:
			if depth == top {
				start, ids = at, 0
			}
			for id := range idsIn(tag) {
				if _, twice := x.ids[id]; twice || strings.ContainsAny(id, idEnds) {
					return nil
				}
				x.ids[id], ids = int32(len(x.pieces)), ids+1
			}
			if closing {
				depth--
			} else if tag[end-2] != '/' {
				depth++
			}
			if depth == top {
				if ids > 1 && at-start > maxShared {
					return nil
				}
				if ids > 0 {
					x.pieces = append(x.pieces, text[start:at+end])
				}
			}
		}
		at += length
	}
	if depth != 0 {
		return nil
	}
	return x
}

// idsIn yields the id of a tag, and whatever else in it looks like one.
func idsIn(tag string) iter.Seq[string] {
	const space = " \t\r\n"
	return func(yield func(string) bool) {
		for before, rest, ok := strings.Cut(tag, "id"); ok; before, rest, ok = strings.Cut(rest, "id") {
			value, assigned := strings.CutPrefix(strings.TrimLeft(rest, space), "=")
			if value = strings.TrimLeft(value, space); !assigned || value == "" || before == strings.TrimRight(before, space) {
				continue
			}
			if id, _, _ := strings.Cut(value[1:], value[:1]); !yield(id) {
				return
			}
		}
	}
}

// excerpt returns a document that draws id as the whole one does.
func (x *index) excerpt(id string) []byte {
	var b bytes.Buffer
	queue, seen := []string{x.head, "#" + id + " "}, map[int32]bool{}
	b.WriteString(x.head + "<defs>")
	for len(queue) > 0 {
		text := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		// Taking a colour for a reference does no harm.
		for _, rest, ok := strings.Cut(text, "#"); ok; _, rest, ok = strings.Cut(rest, "#") {
			name := rest[:max(0, strings.IndexAny(rest, idEnds))]
			if piece, ok := x.ids[name]; ok && !seen[piece] {
				seen[piece], queue = true, append(queue, x.pieces[piece])
				b.WriteString(x.pieces[piece])
			}
		}
	}
	b.WriteString("</defs></svg>")
	return b.Bytes()
}

func (x *index) bytes(textBytes int) int64 {
	return int64(textBytes + 16*cap(x.pieces) + 48*len(x.ids))
}
