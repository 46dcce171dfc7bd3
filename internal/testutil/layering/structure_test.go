package layering

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// maxMethodFiles limits the files that hold the methods of one type.
const maxMethodFiles = 6

// forTests matches the import paths of packages that only tests may import.
var forTests = regexp.MustCompile(`test$|/testutil/`)

// A listedPackage is a record of go list. It leaves out test files.
type listedPackage struct {
	ImportPath, Dir  string
	GoFiles, Imports []string
}

// listPackages returns the packages that match pattern within the module, apart from those for
// tests, as they are built for a platform such as "linux/amd64".
func listPackages(t *testing.T, platform, pattern string) (packages []listedPackage) {
	t.Helper()
	goos, goarch, _ := strings.Cut(platform, "/")
	command := exec.CommandContext(t.Context(), "go", "list", "-json=ImportPath,Dir,GoFiles,Imports", module+pattern)
	command.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch)
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go list for %s: %v", platform, err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var pkg listedPackage
		if err := decoder.Decode(&pkg); err != nil {
			t.Fatal(err)
		}
		if !forTests.MatchString(pkg.ImportPath) {
			packages = append(packages, pkg)
		}
	}
	if len(packages) == 0 {
		t.Fatalf("no package matches %s", pattern)
	}
	return packages
}

// findMethodFiles returns, by the name of each type of pkg, the files that declare its methods.
func findMethodFiles(t *testing.T, pkg listedPackage) map[string][]string {
	filesByType := map[string][]string{}
	for _, fileName := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, fileName), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if method, ok := declaration.(*ast.FuncDecl); ok && method.Recv != nil {
				typeName := findFirstIdentifier(method.Recv.List[0].Type)
				filesByType[typeName] = slices.Compact(append(filesByType[typeName], fileName))
			}
		}
	}
	return filesByType
}

// findFirstIdentifier returns T for a receiver's type such as *T or T[K].
func findFirstIdentifier(receiverType ast.Expr) string {
	for node := range ast.Preorder(receiverType) {
		if identifier, ok := node.(*ast.Ident); ok {
			return identifier.Name
		}
	}
	return ""
}

func TestNoTypeHasMethodsInMoreThanSixFiles(t *testing.T) {
	for _, pkg := range listPackages(t, "linux/amd64", "...") {
		if strings.HasPrefix(pkg.ImportPath, module+"bench") {
			continue // not part of the library
		}
		for typeName, files := range findMethodFiles(t, pkg) {
			name := strings.TrimPrefix(pkg.ImportPath, module) + "." + typeName
			if len(files) > maxMethodFiles {
				t.Errorf("%s has methods in %d files, expected at most %d: %v", name, len(files), maxMethodFiles, files)
			}
		}
	}
}

func TestGalleryImportsNoInternalPackageOfTheLibrary(t *testing.T) {
	for _, platform := range []string{"linux/amd64", "darwin/arm64", "windows/amd64", "js/wasm"} {
		for _, pkg := range listPackages(t, platform, "cmd/gallery/...") {
			for _, imported := range pkg.Imports {
				if strings.HasPrefix(imported, module+"internal/") {
					t.Errorf("on %s, %s imports %s", platform, pkg.ImportPath, imported)
				}
			}
		}
	}
}
