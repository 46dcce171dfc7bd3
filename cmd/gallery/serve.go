//go:build !js

package main

import (
	"bytes"
	"context"
	_ "embed" // for the web page
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
	"github.com/lamina-gfx/lamina/compositor"
)

const importPath = "github.com/lamina-gfx/lamina/cmd/gallery"

//go:embed index.html
var indexHTML []byte

func serveCommand(flags *flag.FlagSet) func(*job) error {
	port := inRange(flags, "port", 0, 0, 65535, "`number` of the port on 127.0.0.1 (default any that is free)")
	out := flags.String("o", "", "write the site to this `directory` and exit, instead of serving it")

	return func(j *job) error {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		if *out != "" {
			return buildSite(ctx, *out)
		}
		listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", *port))
		if err != nil {
			return err
		}
		defer listener.Close() //nolint:errcheck // the server may have closed it
		dir, err := os.MkdirTemp("", "lamina-gallery-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir) //nolint:errcheck // only temporary files
		say(j.stderr, "Building for js/wasm…")
		if err := buildSite(ctx, dir); err != nil {
			return err
		}

		address := "http://" + listener.Addr().String() + "/"
		if j.backend != compositor.Auto {
			address += "?backend=" + j.backend.String()
		}
		say(j.stdout, "Serving at %s", address)
		server := &http.Server{Handler: http.FileServer(http.Dir(dir)), ReadHeaderTimeout: time.Minute}
		context.AfterFunc(ctx, func() { _ = server.Close() })
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	}
}

// buildSite fills a directory with the wasm file and all that it needs.
func buildSite(ctx context.Context, dir string) error {
	source, err := findSourceDirectory(ctx)
	if err != nil {
		return err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if _, err := goTool(ctx, source, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(dir, "gallery.wasm"), importPath); err != nil {
		return fmt.Errorf("building needs Go and a current directory in Lamina's source: %w", err)
	}
	// The loader must come from the toolchain that built the file.
	root, err := goTool(ctx, source, "env", "GOROOT")
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	files := map[string][]byte{"index.html": indexHTML, "wasm_exec.js": loader}
	for _, f := range pages.LargeFonts {
		files[f.Name] = f.Data
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// findSourceDirectory returns where to build: the module cache's copy of the version that
// was installed, or else the current directory.
func findSourceDirectory(ctx context.Context) (string, error) {
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Sum == "" {
		return ".", nil
	}
	version := info.Main.Path + "@" + info.Main.Version
	if _, err := goTool(ctx, os.TempDir(), "mod", "download", version); err != nil {
		return "", err
	}
	return goTool(ctx, os.TempDir(), "list", "-m", "-f={{.Dir}}", version)
}

// goTool runs the go command for js/wasm in a directory, and returns what it printed.
func goTool(ctx context.Context, dir string, args ...string) (string, error) {
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(complaints.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}
