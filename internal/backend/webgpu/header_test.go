//go:build !js

package webgpu

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/internal/testutil/testenv"
)

// rootStructs lists the structs from which all those of header.go can be reached.
var rootStructs = []any{
	cInstanceDescriptor{}, cAdapterInfo{}, cDeviceDescriptor{}, cBufferDescriptor{},
	cTextureDescriptor{}, cTexelCopyTextureInfo{}, cTexelCopyBufferInfo{}, cShaderModuleDescriptor{},
	cBindGroupLayoutDescriptor{}, cBindGroupDescriptor{}, cPipelineLayoutDescriptor{}, cRenderPipelineDescriptor{},
	cRenderPassDescriptor{}, cSurfaceDescriptor{}, cSurfaceCapabilities{}, cSurfaceConfiguration{}, cSurfaceTexture{},
	cShaderSourceWGSL{}, cShaderSourceSPIRV{},
}

func TestLayoutsAndConstantsMatchTheHeader(t *testing.T) {
	cc, include := testenv.Program(t, "gcc"), filepath.Join(cachePrefix(), "include")
	var header []byte
	for _, name := range []string{"webgpu.h", "wgpu.h"} {
		text, err := os.ReadFile(filepath.Join(include, name))
		if err != nil {
			testenv.Missing(t, "scripts/setup installs the headers: "+err.Error())
		}
		header = append(header, text...)
	}
	cNames := map[string]string{} // by the name without prefix and underscore
	for _, m := range regexp.MustCompile(`WGPU([A-Za-z0-9]+)_(\w+) =`).FindAllStringSubmatch(string(header), -1) {
		cNames[m[1]+m[2]] = "WGPU" + m[1] + "_" + m[2]
	}

	var checks strings.Builder
	check := func(expr string, expected any) {
		fmt.Fprintf(&checks, "if ((%s) != (%v)) { puts(%q); bad = 1; }\n", expr, expected, fmt.Sprint(expr, " != ", expected))
	}
	seen := map[string]bool{}
	for _, m := range rootStructs {
		checkLayout(reflect.TypeOf(m), seen, check)
	}
	for _, other := range []string{"RequestDevice", "DeviceLost"} {
		check("sizeof(WGPU"+other+"CallbackInfo)", "sizeof(WGPUBufferMapCallbackInfo)")
	}
	for _, field := range []string{"XCBWindow, window", "WaylandSurface, surface", "WindowsHWND, hwnd"} {
		check("offsetof(WGPUSurfaceSource"+field+")", "offsetof(WGPUSurfaceSourceXlibWindow, window)")
	}
	for _, file := range []string{"header.go", "types.go"} {
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, 0)
		must(t, err)
		ast.Inspect(parsed, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.TypeSpec:
				if name := n.Name.Name; name[0] == 'c' && !seen[name] {
					t.Errorf("%s is not checked", name)
				}
			case *ast.ValueSpec:
				name := n.Names[0].Name
				if len(n.Values) == 0 {
					break
				}
				if value, ok := n.Values[0].(*ast.BasicLit); ok && value.Kind == token.INT && (name[0] == 'c' || n.Type != nil) {
					check(cNames[strings.TrimPrefix(name, "c")], value.Value)
				}
			}
			return true
		})
	}

	program := filepath.Join(t.TempDir(), "check")
	compile := exec.Command(cc, "-x", "c", "-I", include, "-o", program, "-")
	compile.Stdin = strings.NewReader("#include <stdio.h>\n#include <wgpu.h>\nint main(void) { int bad = 0;\n" + checks.String() + "return bad; }\n")
	for _, cmd := range []*exec.Cmd{compile, exec.Command(program)} {
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
}

// checkLayout checks the size and offsets of a struct and of those that it refers to.
func checkLayout(t reflect.Type, seen map[string]bool, check func(expr string, expected any)) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || seen[t.Name()] {
		return
	}
	seen[t.Name()] = true
	name := "WGPU" + t.Name()[1:]
	check("sizeof("+name+")", t.Size())
	for f := range t.Fields() {
		if f.Name == "_" {
			continue
		}
		check(fmt.Sprintf("offsetof(%s, %s)", name, f.Name), f.Offset)
		if f.Type.Kind() != reflect.Array {
			check(fmt.Sprintf("sizeof(((%s *)0)->%s)", name, f.Name), f.Type.Size())
		}
		checkLayout(f.Type, seen, check)
	}
}
