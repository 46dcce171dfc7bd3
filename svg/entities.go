package svg

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// entities expands character references and the entities that a doctype
// declares. External entities are never read, so they stay undefined.
type entities struct {
	declared  map[string]string
	bytesLeft int // bytes that expansion may still add
	nested    int
}

var (
	entityDeclaration = regexp.MustCompile(`(?s)<!--.*?(?:-->|$)|<!ENTITY\s+([^\s%<>]+)\s+("[^"]*"|'[^']*')\s*>`)
	predefined        = map[string]string{"lt": "<", "gt": ">", "amp": "&", "quot": `"`, "apos": "'"}
)

func (en *entities) declare(doctype string) {
	en.declared = map[string]string{}
	for _, match := range entityDeclaration.FindAllStringSubmatch(doctype, -1) {
		if _, known := en.declared[match[1]]; !known && match[1] != "" {
			en.declared[match[1]] = match[2][1 : len(match[2])-1]
		}
	}
}

// reference reads what follows an ampersand. A declared entity's value is markup,
// to be read in turn.
func (en *entities) reference(s string, depth int) (value, rest string, markup bool, err error) {
	name, rest, closed := strings.Cut(s, ";")
	if digits, numeric := strings.CutPrefix(name, "#"); numeric && closed {
		base := 10
		if hex, ok := strings.CutPrefix(digits, "x"); ok {
			digits, base = hex, 16
		}
		if code, err := strconv.ParseUint(digits, base, 31); err == nil && code > 0 && utf8.ValidRune(rune(code)) {
			return string(rune(code)), rest, false, nil
		}
	}
	if value, ok := predefined[name]; ok && closed {
		return value, rest, false, nil
	}
	value, ok := en.declared[name]
	if !ok || !closed {
		return "", "", false, fmt.Errorf("undefined entity &%.20s", name)
	}
	en.bytesLeft -= len(value)
	en.nested += min(depth, 1)
	if en.bytesLeft < 0 || en.nested > maxEntities || depth == maxEntityDepth {
		return "", "", false, errEntities
	}
	return value, rest, true, nil
}

// expand replaces the references in an attribute's value.
func (en *entities) expand(s string) (string, error) {
	if strings.IndexByte(s, '&') < 0 {
		return s, nil
	}
	var b strings.Builder
	err := en.write(&b, s, 0)
	return b.String(), err
}

func (en *entities) write(b *strings.Builder, s string, depth int) error {
	for {
		before, reference, found := strings.Cut(s, "&")
		if b.WriteString(before); !found {
			return nil
		}
		value, rest, markup, err := en.reference(reference, depth)
		if markup {
			err = en.write(b, value, depth+1)
		} else {
			b.WriteString(value)
		}
		if s = rest; err != nil {
			return err
		}
	}
}
