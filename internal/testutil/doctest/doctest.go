// Package doctest type-checks the Go code of the manual. Its tests also follow the
// manual's links.
package doctest

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

var (
	goBlock = regexp.MustCompile("(?ms)^```go\n(.*?)^```$")
	unused  = regexp.MustCompile(`(declared|imported.*) and not used`)
)

// Compile type-checks every go block of the pages, against the packages of the module
// that is being tested. A block with a package clause stands alone. Any other holds
// functions or statements, and is put after the preamble, a Go file that has the
// imports and declares the free variables. It may leave a variable unused.
func Compile(t *testing.T, preamble string, pages ...string) {
	t.Helper()
	fset, head := token.NewFileSet(), read(t, preamble)
	programs := map[*ast.File]bool{}
	for _, page := range pages {
		text := read(t, page)
		for _, m := range goBlock.FindAllStringSubmatchIndex(text, -1) {
			code := text[m[2]:m[3]]
			source := fmt.Sprintf("//line %s:%d:1\n%s", page, 1+strings.Count(text[:m[2]], "\n"), code)
			whole := strings.HasPrefix(code, "package ")
			switch {
			case strings.HasPrefix(code, "func "):
				source = head + source
			case !whole:
				source = head + "func _() error {\n" + source + "return nil\n}"
			}
			if file, err := parser.ParseFile(fset, "", source, 0); err != nil {
				t.Error(err)
			} else {
				programs[file] = whole
			}
		}
	}
	if len(programs) == 0 {
		t.Fatalf("no Go code in %v", pages)
	}
	packages := importer.ForCompiler(fset, "gc", exports(t, programs))
	for file, whole := range programs {
		config := types.Config{Importer: packages, Error: func(err error) {
			if whole || !unused.MatchString(err.Error()) {
				t.Error(err)
			}
		}}
		_, _ = config.Check("main", fset, []*ast.File{file}, nil) // Error has had them all.
	}
}

// exports builds the packages that the files import, and opens their export data.
func exports(t *testing.T, files map[*ast.File]bool) importer.Lookup {
	args := []string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}
	for file := range files {
		for _, spec := range file.Imports {
			args = append(args, strings.Trim(spec.Path.Value, `"`))
		}
	}
	out, err := exec.CommandContext(t.Context(), "go", args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("go list: %s", exit.Stderr)
	} else if err != nil {
		t.Fatal(err)
	}
	built := map[string]string{}
	for line := range bytes.Lines(out) {
		path, file, _ := strings.Cut(strings.TrimSpace(string(line)), " ")
		built[path] = file
	}
	return func(path string) (io.ReadCloser, error) { return os.Open(built[path]) }
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}
