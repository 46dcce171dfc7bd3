package browsertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const loader = `<script src="wasm_exec.js"></script><script>
const go = new Go();
go.argv = ["program", ...new URLSearchParams(location.search).getAll("arg")];
WebAssembly.instantiateStreaming(fetch("program.wasm"), go.importObject).then(r => go.run(r.instance));
</script>`

// Serve serves, on loopback until the test ends, a page of some HTML that runs a
// js/wasm program. It returns the URL, whose "arg" parameters are the program's arguments.
func Serve(t testing.TB, html, program string) string {
	t.Helper()
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><meta charset="utf-8"><body>`+html+loader)
	})
	for path, file := range map[string]string{
		"/program.wasm": program, "/wasm_exec.js": filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"),
	} {
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, file) })
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL + "/"
}
