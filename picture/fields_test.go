package picture_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/lamina-gfx/lamina/internal/display"
)

// notArchived names the fields that an archive need not hold, by the reason. Any
// other field that can be reached from a list must survive.
var notArchived = map[string]string{
	"made from the other fields": `display.List.index display.Box.outline display.Shadow.group display.Fill.list
		display.Cell.group`,
	"made by parsing the font's file": `textlayout.Font.shape textlayout.Font.colr textlayout.Font.family
		textlayout.Font.key textlayout.Font.aspect textlayout.Font.axes textlayout.Font.box textlayout.Font.color
		textlayout.Font.emoji textlayout.Font.ascii textlayout.Face.perUnit textlayout.Face.metrics
		sfnt.Font.Parsed sfnt.Font.GSUBCosts sfnt.Font.GPOSCosts sfnt.Font.Head sfnt.Font.Axes sfnt.Font.NumGlyphs sfnt.Font.HasColor
		sfnt.Font.HasOutlines sfnt.Font.oversized sfnt.Font.flavor sfnt.Font.tables sfnt.Font.cff sfnt.Font.simple sfnt.Font.damaged
		shaping.Face.font shaping.Face.variant shaping.Face.Data`,
	"a cache, a lock or a number that only this process knows": `textlayout.Font.id textlayout.Font.builtin textlayout.Face.id
		textlayout.Font.damage sfnt.File.mapping textlayout.Face.outlines textlayout.Face.boxes shaping.Face.mu shaping.Face.fastShapers
		imagequeue.Image.cache imagequeue.Image.mu imagequeue.Image.revision imagequeue.Image.decodes imagequeue.Image.pixels
		imagequeue.Image.listeners imagequeue.memoryPixels.mu imagequeue.memoryPixels.changes imagequeue.mipLevel.dirtyRect`,
	"where the file was, as the archive holds the file itself": `imagequeue.Source.fsys imagequeue.Source.opener
		imagequeue.sourceID.fsys imagequeue.sourceID.fsType imagequeue.sourceID.address`,
	"the input of a path with gaps, of which a picture draws only the result": `geom.pathData.raw`,
}

// A fieldWalk compares two values, and notes which fields and types it met.
type fieldWalk struct {
	t      *testing.T
	exempt map[string]bool
	// set says of each field whether it was ever other than zero.
	set   map[string]bool
	types map[string]bool
}

func newFieldWalk(t *testing.T) *fieldWalk {
	w := &fieldWalk{t: t, exempt: map[string]bool{}, set: map[string]bool{}, types: map[string]bool{}}
	for _, names := range notArchived {
		for name := range strings.FieldsSeq(names) {
			w.exempt[name] = false
		}
	}
	return w
}

// A field that is added to anything in a picture fails this test until a sample
// sets it, and then until the archive keeps it.
func TestEveryFieldSurvives(t *testing.T) {
	w := newFieldWalk(t)
	for name, sample := range samples {
		p := sample(t)
		w.compare(name, reflect.ValueOf((*display.List)(p)), reflect.ValueOf((*display.List)(restored(t, p))))
	}
	for _, name := range slices.Sorted(maps.Keys(w.set)) {
		if !w.set[name] {
			t.Errorf("no sample sets %s, so nothing shows that an archive keeps it", name)
		}
	}
	for name, met := range w.exempt {
		if !met {
			t.Errorf("%s is exempt, but there is no such field", name)
		}
	}
	// Reflection cannot list the types behind an interface, but the source can.
	kinds := slices.Concat(withMethod(t, "../internal/display", "Extent"), withMethod(t, "../paint", "filter"))
	if len(kinds) < 9 {
		t.Errorf("found only the shapes and filters %v", kinds)
	}
	for _, name := range kinds {
		if !w.types[name] {
			t.Errorf("no sample holds a %s", name)
		}
	}
}

func (w *fieldWalk) compare(path string, a, b reflect.Value) {
	if a.Type() != b.Type() {
		w.t.Errorf("%s: a %v came back as a %v", path, a.Type(), b.Type())
		return
	}
	w.types[a.Type().String()] = true
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface:
		switch {
		case a.IsNil() || b.IsNil():
			w.equal(path+" == nil", a.IsNil(), b.IsNil())
		case a.Type() == reflect.TypeFor[error]():
			w.equal(path, fmt.Sprint(a.Interface()), fmt.Sprint(b.Interface()))
		default:
			w.compare(path, a.Elem(), b.Elem())
		}
	case reflect.Slice, reflect.Array:
		w.equal("len("+path+")", a.Len(), b.Len())
		for i := range min(a.Len(), b.Len()) {
			w.compare(fmt.Sprint(path, "[", i, "]"), a.Index(i), b.Index(i))
		}
	case reflect.Struct:
		for i := range a.NumField() {
			field := a.Type().Field(i).Name
			name := a.Type().String() + "." + field
			if _, exempt := w.exempt[name]; exempt {
				w.exempt[name] = true
				continue
			}
			w.set[name] = w.set[name] || !a.Field(i).IsZero()
			w.compare(path+"."+field, fieldOf(a, i), fieldOf(b, i))
		}
	case reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		w.t.Errorf("%s: a %v can be neither archived nor compared", path, a.Type())
	default:
		w.equal(path, a.Interface(), b.Interface())
	}
}

func (w *fieldWalk) equal(path string, a, b any) {
	if a != b {
		w.t.Errorf("%s: %v came back as %v", path, a, b)
	}
}

// fieldOf returns a field that can be read even if it is not exported.
func fieldOf(v reflect.Value, i int) reflect.Value {
	if !v.CanAddr() {
		whole := reflect.New(v.Type()).Elem()
		whole.Set(v)
		v = whole
	}
	f := v.Field(i)
	return reflect.NewAt(f.Type(), unsafe.Pointer(f.UnsafeAddr())).Elem()
}

// withMethod returns the types of the package in dir that declare a method.
func withMethod(t *testing.T, dir, method string) (names []string) {
	files, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv != nil && f.Name.Name == method && !strings.HasSuffix(name, "_test.go") {
				names = append(names, file.Name.Name+"."+strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*"))
			}
		}
	}
	return names
}
