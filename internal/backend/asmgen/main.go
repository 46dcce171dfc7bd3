// Asmgen writes the library's AVX2 and NEON kernels, from one source in avo. It
// is a module of its own, so that the library does not depend on avo. Run
// "go generate" here.
//
// To add a family of kernels, add a file that puts a function in families and
// has a go:generate line for each processor, and declare the kernels in the
// package that gets them. Fields of that package's structs are reached by name,
// through [field].
package main

import (
	"bytes"
	"flag"
	"log"
	"os"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/pass"
)

var families = map[string]func(){}

func main() {
	flag.Parse()
	family, ok := families[flag.Arg(0)]
	if !ok {
		log.Fatal("usage: asmgen -out FILE FAMILY")
	}
	path := flag.Lookup("out").Value.String()
	neon = strings.HasSuffix(path, "_arm64.s")
	ConstraintExpr("!purego")
	family()
	if err := write(path); err != nil {
		log.Fatal(err)
	}
}

func write(path string) (err error) {
	var text []byte
	if neon {
		// Avo shows its instructions only to a pass.
		pass.Compile = pass.Func(func(file *ir.File) error {
			text, file.Sections = lowerFile(file, "go run . "+strings.Join(os.Args[1:], " ")), nil
			return nil
		})
	}
	if Generate(); !neon {
		if text, err = os.ReadFile(path); err != nil {
			return err
		}
		// Avo has no way to ask for the header of field offsets.
		const include = `#include "textflag.h"`
		text = bytes.Replace(text, []byte(include), []byte("#include \"go_asm.h\"\n"+include), 1)
	}
	return os.WriteFile(path, text, 0o666)
}
