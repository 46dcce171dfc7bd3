package layering

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// importPackage returns the types of the package at importPath, from the compiler's export data.
func importPackage(t *testing.T, importPath string) *types.Package {
	openExportData := func(path string) (io.ReadCloser, error) {
		output, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(output)))
	}
	pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", openExportData).Import(importPath)
	if err != nil {
		t.Fatalf("importing %s: %v", importPath, err)
	}
	return pkg
}

// An apiWalker collects the internal types that the exported API of pkg refers to.
type apiWalker struct {
	pkg           *types.Package
	visited       map[types.Type]bool
	internalTypes []string
}

// findInternalTypes returns each use of an internal type in the exported API of pkg, as "Owner.Member: type".
func findInternalTypes(pkg *types.Package) []string {
	walker := apiWalker{pkg: pkg, visited: map[types.Type]bool{}}
	for _, name := range pkg.Scope().Names() {
		walker.visitObject("", pkg.Scope().Lookup(name))
	}
	return walker.internalTypes
}

// visitObject visits the type of object, a member of owner, if object is exported.
func (w *apiWalker) visitObject(owner string, object types.Object) {
	if object.Exported() {
		w.visitType(strings.TrimPrefix(owner+"."+object.Name(), "."), object.Type())
	}
}

// visitType visits typ, which is used by owner, and every type that a program can reach from it within w.pkg.
func (w *apiWalker) visitType(owner string, typ types.Type) {
	switch typ := types.Unalias(typ).(type) {
	case *types.Named:
		w.visitNamed(owner, typ)
	case *types.Map:
		w.visitType(owner, typ.Key())
		w.visitType(owner, typ.Elem())
	case interface{ Elem() types.Type }:
		w.visitType(owner, typ.Elem())
	case *types.Signature:
		w.visitType(owner, typ.Params())
		w.visitType(owner, typ.Results())
	case *types.Tuple:
		for variable := range typ.Variables() {
			w.visitType(owner, variable.Type())
		}
	case *types.Struct:
		for field := range typ.Fields() {
			if field.Exported() || field.Embedded() {
				w.visitType(owner+"."+field.Name(), field.Type())
			}
		}
	case *types.Interface:
		for method := range typ.Methods() {
			w.visitObject(owner, method)
		}
	}
}

func (w *apiWalker) visitNamed(owner string, named *types.Named) {
	for argument := range named.TypeArgs().Types() {
		w.visitType(owner, argument)
	}
	switch pkg := named.Obj().Pkg(); {
	case pkg == w.pkg && !w.visited[named]:
		w.visited[named] = true
		w.visitType(named.Obj().Name(), named.Underlying())
		for method := range named.Methods() {
			w.visitObject(named.Obj().Name(), method)
		}
	case pkg != nil && pkg != w.pkg && strings.Contains(pkg.Path(), "/internal/"):
		w.internalTypes = append(w.internalTypes, owner+": "+named.String())
	}
}

func TestStandalonePackagesExposeNoInternalType(t *testing.T) {
	for _, name := range []string{"pathatlas", "glyphatlas", "colrlayers"} {
		for _, use := range findInternalTypes(importPackage(t, module+name)) {
			t.Errorf("%s.%s is internal", name, use)
		}
	}
}

func TestAPIWalkerFindsAliasesFieldsAndParameters(t *testing.T) {
	uses := "\n" + strings.Join(findInternalTypes(importPackage(t, module+"internal/cache/glyphcache")), "\n")
	for _, expected := range []string{"Glyph", "Options.Shared", "Strike.WriteInstances"} {
		if !strings.Contains(uses, "\n"+expected+": ") {
			t.Errorf("%s is not among the uses of internal types:%s", expected, uses)
		}
	}
}
