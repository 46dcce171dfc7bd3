package svg

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/strconv"
)

// A scanner reads the numbers and words of a value. It holds what is left.
type scanner struct{ rest string }

func isSpace(c byte) bool {
	return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f')
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func (s *scanner) skipSpace() {
	for s.rest != "" && isSpace(s.rest[0]) {
		s.rest = s.rest[1:]
	}
}

// done reports whether only white space is left.
func (s *scanner) done() bool {
	s.skipSpace()
	return s.rest == ""
}

// take skips c, if that comes next.
func (s *scanner) take(c byte) bool {
	if s.done() || s.rest[0] != c {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

// maxDigits is far more than any program writes in one number.
const maxDigits = 512

// number reads a number. Like browsers, it refuses one too large for a float32,
// so that sums and products of a few never overflow.
func (s *scanner) number() (float64, bool) {
	s.skipSpace()
	v, n := strconv.ParseFloat([]byte(s.rest[:min(len(s.rest), maxDigits)]))
	if n == 0 || !(math.Abs(v) <= math.MaxFloat32) {
		return 0, false
	}
	s.rest = s.rest[n:]
	return v, true
}

// numbers fills dst from a list separated by commas or white space.
func (s *scanner) numbers(dst []float64) (ok bool) {
	for i := range dst {
		if dst[i], ok = s.number(); !ok {
			return false
		}
		s.take(',')
	}
	return true
}

// dimension reads a number and its unit in lower case, which may be "" or "%".
func (s *scanner) dimension() (v float64, unit string, ok bool) {
	if v, ok = s.number(); !ok {
		return 0, "", false
	}
	return v, strings.ToLower(s.takeWhile(func(c byte) bool { return isLetter(c) || c == '%' })), true
}

func isNameByte(c byte) bool { return isLetter(c) || c >= '0' && c <= '9' || c == '-' }

// takeWhile reads the bytes that accept allows.
func (s *scanner) takeWhile(accept func(byte) bool) (taken string) {
	n := 0
	for n < len(s.rest) && accept(s.rest[n]) {
		n++
	}
	taken, s.rest = s.rest[:n], s.rest[n:]
	return taken
}

func (s *scanner) startsWithWord() bool {
	s.skipSpace()
	name := strings.TrimPrefix(s.rest, "-")
	return name != "" && isLetter(name[0])
}

// word reads a keyword or the name of a function, in lower case.
func (s *scanner) word() string {
	if !s.startsWithWord() {
		return ""
	}
	return strings.ToLower(s.takeWhile(isNameByte))
}

// takeKeyword reads and returns the next word if it is one of keywords, and otherwise returns "".
func (s *scanner) takeKeyword(keywords ...string) string {
	next := *s
	word := next.word()
	if !slices.Contains(keywords, word) {
		return ""
	}
	*s = next
	return word
}

// cutOutsideParentheses is [strings.Cut], ignoring any separator within parentheses that text opens.
func cutOutsideParentheses(text string, separator byte) (before, after string, found bool) {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == separator && depth == 0:
			return text[:i], text[i+1:], true
		case c == '(':
			depth++
		case c == ')':
			depth--
		}
	}
	return text, "", false
}

func parseNumber(text string) (float64, bool) {
	s := scanner{text}
	v, ok := s.number()
	return v, ok && s.done()
}

func unquote(s string) string {
	if len(s) >= 2 && (s[0] == '"' || s[0] == '\'') && s[len(s)-1] == s[0] {
		return s[1 : len(s)-1]
	}
	return s
}

// cutURL splits a value that starts with url(…).
func cutURL(text string) (url, rest string, ok bool) {
	s := scanner{text}
	if s.word() != "url" || !s.take('(') || s.done() {
		return "", "", false
	}
	from := 0
	if quote := s.rest[0]; quote == '"' || quote == '\'' {
		from = strings.IndexByte(s.rest[1:], quote) + 1
	}
	end := strings.IndexByte(s.rest[from:], ')')
	if end < 0 {
		return "", "", false
	}
	return unquote(strings.TrimSpace(s.rest[:from+end])), strings.TrimSpace(s.rest[from+end+1:]), true
}

// spaceSeparatedItems yields the items of a value, keeping each function whole.
func spaceSeparatedItems(value string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := strings.Join(strings.Fields(value), " "); rest != ""; {
			var item string
			item, rest, _ = cutOutsideParentheses(rest, ' ')
			if !yield(item) {
				return
			}
		}
	}
}
