// Package layering holds the packages to the order that docs/architecture.md gives.
package layering

import (
	"os"
	"path"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/lamina-gfx/lamina/"

func TestPackagesImportOnlyFromRowsBelow(t *testing.T) {
	doc, err := os.ReadFile("../../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]int{}
	for _, line := range regexp.MustCompile(`(?m)^\| (\d+) \|(.*?)\|`).FindAllStringSubmatch(string(doc), -1) {
		for _, name := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(line[2], -1) {
			rows[name[1]], _ = strconv.Atoi(line[1])
		}
	}
	// listed returns the package of the table that holds pkg.
	listed := func(pkg string) string {
		for ; pkg != "."; pkg = path.Dir(pkg) {
			if _, ok := rows[pkg]; ok {
				return pkg
			}
		}
		return ""
	}
	for _, source := range listPackages(t, runtime.GOOS+"/"+runtime.GOARCH, "...") {
		pkg := strings.TrimPrefix(source.ImportPath, module)
		if listed(pkg) == "" {
			t.Errorf("%s is not in the table", pkg)
		}
		for _, imported := range source.Imports {
			if other, ours := strings.CutPrefix(imported, module); ours && listed(other) != listed(pkg) &&
				(forTests.MatchString(other) || rows[listed(other)] >= rows[listed(pkg)]) {
				t.Errorf("%s imports %s", pkg, other)
			}
		}
	}
}
