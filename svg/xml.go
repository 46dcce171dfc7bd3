package svg

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"
)

const (
	svgNamespace   = "http://www.w3.org/2000/svg"
	xlinkNamespace = "http://www.w3.org/1999/xlink"
)

// An xmlParser builds the tree of elements. The lexer, which is several times
// faster than encoding/xml, only splits the text; nesting, namespaces and
// entities are checked here.
type xmlParser struct {
	doc *Document
	entities
	namespaces map[string]string
	shadowed   []attribute // the bindings that open elements have replaced
	open       []openElement
	attrs      []attribute // of the tag being read
	sheets     []*styleSource
	count      int

	elementSlab slab[element]
	attrSlab    slab[attribute]
}

type openElement struct {
	*element
	name     string
	last     *element
	shadowed int
	sheet    *styleSource // if it is a style element
}

// parseXML fills doc in from source, and returns its style sheets.
func (doc *Document) parseXML(source []byte) ([]*styleSource, error) {
	// Markup cut from an HTML page declares neither namespace.
	p := xmlParser{doc: doc, namespaces: map[string]string{"": svgNamespace, "xlink": xlinkNamespace}}
	p.bytesLeft = MaxBytes - len(source)
	text := string(source)
	offset, err := p.content(text, source, 0)
	doc.drawnLimit = drawnLimit(p.count, MaxBytes-p.bytesLeft)
	if err == nil && doc.root == nil {
		err = errors.New("no svg element")
	}
	if err == nil || errors.Is(err, ErrLimit) {
		return p.sheets, err
	}
	before := text[:min(offset, len(text))]
	line := 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return nil, &SyntaxError{line, err.Error()}
}

// content reads balanced markup, and returns how far it came. The lexer writes
// to its own copy of text.
func (p *xmlParser) content(text string, scratch []byte, depth int) (int, error) {
	input := parse.NewInputBytes(scratch)
	lexer := xml.NewLexer(input)
	outer, name := len(p.open), ""
	for {
		kind, data := lexer.Next()
		end := input.Offset()
		token := text[end-len(data) : end]
		var err error
		switch kind {
		case xml.ErrorToken:
			return end, p.finish(lexer.Err(), name, outer)
		case xml.StartTagToken:
			if name, p.attrs = token[1:], p.attrs[:0]; !isName(name) {
				err = fmt.Errorf("invalid element name %.40q", name)
			}
		case xml.AttributeToken:
			token = strings.TrimLeft(token, " \t\r\n") // exactly what the lexer skipped
			err = p.attribute(token[:len(lexer.Text())], token[len(token)-len(lexer.AttrVal()):])
		case xml.StartTagCloseToken, xml.StartTagCloseVoidToken:
			if err = p.start(name); err == nil && kind == xml.StartTagCloseVoidToken {
				p.end()
			}
			name = ""
		case xml.EndTagToken:
			closing := token[2 : 2+len(lexer.Text())]
			if len(p.open) == outer || !strings.HasSuffix(token, ">") {
				err = fmt.Errorf("unexpected </%.40s", token[2:])
			} else if top := p.open[len(p.open)-1].name; top != closing {
				err = fmt.Errorf("<%.40s> is closed by </%.40s>", top, closing)
			} else {
				p.end()
			}
		case xml.StartTagPIToken:
			length := strings.Index(text[end:], "?>")
			if length < 0 {
				return end, errors.New("unclosed processing instruction")
			}
			if token == "<?xml-stylesheet" {
				p.doc.skipped.add(skippedExternal)
			}
			input.Move(length)
			lexer.Next()
		case xml.StartTagClosePIToken:
			err = errors.New("unexpected ?>")
		case xml.DOCTYPEToken:
			p.declare(token)
		case xml.CDATAToken:
			p.characters(string(lexer.Text()))
		case xml.TextToken:
			var at int
			at, err = p.text(token, depth)
			token = token[at:]
		}
		if err != nil {
			return end - len(token), err
		}
	}
}

// finish returns what is wrong, if anything, once the lexer has stopped.
func (p *xmlParser) finish(stop error, tag string, outer int) error {
	switch {
	case !errors.Is(stop, io.EOF):
		return errors.New("unexpected NUL character")
	case tag != "":
		return fmt.Errorf("the file ends inside the tag <%.40s", tag)
	case len(p.open) > outer:
		return fmt.Errorf("<%.40s> is never closed", p.open[len(p.open)-1].name)
	}
	return nil
}

// isName reports whether s is an XML name, taking any letter outside ASCII.
func isName(s string) bool {
	for i := range len(s) {
		c := s[i]
		if !isLetter(c) && c != '_' && c != ':' && c < 0x80 && (i == 0 || c != '-' && c != '.' && (c < '0' || c > '9')) {
			return false
		}
	}
	return s != ""
}

func (p *xmlParser) attribute(name, quoted string) error {
	last := len(quoted) - 1
	switch {
	case !isName(name):
		return fmt.Errorf("invalid attribute name %.40q", name)
	case last < 1 || quoted[0] != '"' && quoted[0] != '\'' || quoted[last] != quoted[0]:
		return fmt.Errorf("the attribute %.40s has no quoted value", name)
	case strings.IndexByte(quoted, '<') >= 0:
		return fmt.Errorf("the attribute %.40s holds a < or lacks its closing quote", name)
	}
	value, err := p.expand(quoted[1:last])
	p.attrs = append(p.attrs, attribute{name, value})
	return err
}

// text reads character data. With an error it returns where in s that lies.
func (p *xmlParser) text(s string, depth int) (int, error) {
	if len(p.open) == 0 {
		// An old end-of-file mark may trail the document.
		if rest := strings.TrimLeft(s, " \t\r\n\x1a"); rest != "" {
			return len(s) - len(rest), fmt.Errorf("text outside the svg element: %.20q", rest)
		}
		return 0, nil
	}
	for rest := s; ; {
		before, reference, found := strings.Cut(rest, "&")
		if p.characters(before); !found {
			return 0, nil
		}
		value, after, markup, err := p.reference(reference, depth)
		if err == nil && markup {
			_, err = p.content(value, []byte(value), depth+1)
		} else {
			p.characters(value)
		}
		if rest = after; err != nil {
			return len(s) - len(reference), err
		}
	}
}

func (p *xmlParser) characters(s string) {
	if len(p.open) == 0 || s == "" {
		return
	}
	top := &p.open[len(p.open)-1]
	top.hasText = true
	if top.sheet != nil {
		top.sheet.text.WriteString(s)
	}
}

// start opens an element with the attributes just read.
func (p *xmlParser) start(name string) error {
	if p.count++; p.count > MaxElements {
		return errTooMany
	}
	if len(p.open) == MaxDepth {
		return errTooDeep
	}
	top := openElement{element: &p.elementSlab.take(1)[0], name: name, shadowed: len(p.shadowed)}
	e := top.element
	if err := p.setAttributes(e); err != nil {
		return err
	}
	prefix, local, found := strings.Cut(name, ":")
	if !found {
		prefix, local = "", name
	}
	if p.namespaces[prefix] == svgNamespace {
		e.tag = local
	}
	if id, ok := e.lookup("id"); ok && p.doc.ids[id] == nil {
		p.doc.ids[id] = e
	}
	switch e.tag {
	case "style":
		if kind := strings.ToLower(e.attr("type")); kind == "" || kind == "text/css" {
			top.sheet = &styleSource{media: e.attr("media")}
			p.sheets = append(p.sheets, top.sheet)
		}
	case "animate", "animateColor", "animateMotion", "animateTransform", "set":
		p.doc.skipped.add(skippedAnimation)
	case "script":
		p.doc.skipped.add(e.tag)
	}
	switch {
	case len(p.open) > 0:
		parent := &p.open[len(p.open)-1]
		if e.parent, e.previous = parent.element, parent.last; e.previous == nil {
			parent.first = e
		} else {
			e.previous.next = e
		}
		parent.last = e
	case p.doc.root != nil:
		return fmt.Errorf("<%.40s> follows the end of the svg element", name)
	case e.tag != "svg":
		return fmt.Errorf("the root is <%.40s> in the namespace %.60q, not SVG's <svg>", name, p.namespaces[prefix])
	default:
		p.doc.root = e
	}
	p.open = append(p.open, top)
	return nil
}

// setAttributes binds the namespaces among the attributes just read, and gives e
// those that SVG knows, with xlink:href as href.
func (p *xmlParser) setAttributes(e *element) error {
	slices.SortFunc(p.attrs, func(a, b attribute) int { return strings.Compare(a.name, b.name) })
	hasHref := false
	for i, a := range p.attrs {
		if i > 0 && a.name == p.attrs[i-1].name {
			return fmt.Errorf("the attribute %.40s is given twice", a.name)
		}
		if prefix, ok := strings.CutPrefix(a.name, "xmlns"); ok && (prefix == "" || prefix[0] == ':') {
			prefix = strings.TrimPrefix(prefix, ":")
			p.shadowed = append(p.shadowed, attribute{prefix, p.namespaces[prefix]})
			p.namespaces[prefix] = a.value
		}
		hasHref = hasHref || a.name == "href"
	}
	kept := p.attrs[:0]
	for _, a := range p.attrs {
		if prefix, local, found := strings.Cut(a.name, ":"); !found {
			kept = append(kept, a)
		} else if local == "href" && !hasHref && p.namespaces[prefix] == xlinkNamespace {
			kept = append(kept, attribute{local, a.value})
		}
	}
	e.attrs = p.attrSlab.take(len(kept))
	copy(e.attrs, kept)
	return nil
}

func (p *xmlParser) end() {
	top := p.open[len(p.open)-1]
	for _, binding := range p.shadowed[top.shadowed:] {
		p.namespaces[binding.name] = binding.value
	}
	p.open, p.shadowed = p.open[:len(p.open)-1], p.shadowed[:top.shadowed]
}
