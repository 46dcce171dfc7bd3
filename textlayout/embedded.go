package textlayout

import (
	"sync"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/gomonobolditalic"
	"golang.org/x/image/font/gofont/gomonoitalic"
	"golang.org/x/image/font/gofont/goregular"
)

// An embedded family holds a regular, an italic, a bold and a bold italic font,
// each parsed on first use.
type embedded [4]func() *Font

var (
	goSans = newEmbeddedFamily(goregular.TTF, goitalic.TTF, gobold.TTF, gobolditalic.TTF)
	goMono = newEmbeddedFamily(gomono.TTF, gomonoitalic.TTF, gomonobold.TTF, gomonobolditalic.TTF)
)

func newEmbeddedFamily(files ...[]byte) (family embedded) {
	for i, data := range files {
		family[i] = sync.OnceValue(func() *Font {
			fonts, err := Parse("embedded Go font", data)
			if err != nil {
				panic(err) // the data is a constant
			}
			fonts[0].builtin = true
			return fonts[0]
		})
	}
	return family
}

func (e embedded) selectMember(q query) *Font {
	i := 0
	if q.italic {
		i++
	}
	if q.weight > 500 {
		i += 2
	}
	return e[i]()
}
