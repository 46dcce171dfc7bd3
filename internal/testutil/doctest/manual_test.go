package doctest

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

func pages(t *testing.T) (all []string) {
	for _, pattern := range []string{"README.md", "docs/*.md", "*/README.md", "*/*/README.md"} {
		found, err := filepath.Glob("../../../" + pattern)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, found...)
	}
	return all
}

func TestCodeCompiles(t *testing.T) {
	// The Fyne driver's module checks its own page.
	ours := slices.DeleteFunc(pages(t), func(page string) bool { return filepath.Base(page) == "toolkit-backends.md" })
	Compile(t, "testdata/preamble.go", ours...)
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)

// scan returns where a page's links and images lead, and its anchors as GitHub names them.
func scan(t *testing.T, page string) (links, anchors []string) {
	source := []byte(read(t, page))
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.Link:
			links = append(links, string(n.Destination))
		case *ast.Image:
			links = append(links, string(n.Destination))
		case *ast.Heading:
			title := notInAnchor.ReplaceAllString(string(n.Lines().Value(source)), "")
			anchors = append(anchors, strings.ToLower(strings.ReplaceAll(title, " ", "-")))
		}
		return ast.WalkContinue, nil
	})
	return links, anchors
}

func TestLinksResolve(t *testing.T) {
	for _, page := range pages(t) {
		links, _ := scan(t, page)
		for _, link := range links {
			u, err := url.Parse(link)
			if err != nil {
				t.Errorf("%s: %v", page, err)
				continue
			}
			if u.IsAbs() {
				continue
			}
			target := page
			if u.Path != "" {
				target = filepath.Join(filepath.Dir(page), u.Path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %s: %v", page, link, err)
			} else if u.Fragment != "" {
				if _, anchors := scan(t, target); !slices.Contains(anchors, u.Fragment) {
					t.Errorf("%s: %s: no such heading among %v", page, link, anchors)
				}
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	links, _ := scan(t, "../../../README.md")
	for _, page := range pages(t) {
		if name := strings.TrimPrefix(filepath.ToSlash(page), "../../../"); strings.HasPrefix(name, "docs/") && !slices.Contains(links, name) {
			t.Errorf("README.md has no link to %s", name)
		}
	}
}
