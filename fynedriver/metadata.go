package fynedriver

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/BurntSushi/toml"
)

// readMetadata reads the FyneApp.toml beside the program or, under go run, in the
// working folder.
func readMetadata() fyne.AppMetadata {
	dir := "."
	if exe, err := os.Executable(); err == nil && !strings.HasPrefix(exe, os.TempDir()) && !strings.Contains(exe, "go-build") {
		dir = filepath.Dir(exe)
	}
	var file struct {
		Details struct {
			ID, Name, Version, Icon string
			Build                   int
		}
		Development map[string]string
		Migrations  map[string]bool
	}
	if _, err := toml.DecodeFile(filepath.Join(dir, "FyneApp.toml"), &file); err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			fyne.LogError("Ignoring FyneApp.toml", err)
		}
		return fyne.AppMetadata{}
	}
	d := file.Details
	meta := fyne.AppMetadata{ID: d.ID, Name: d.Name, Version: d.Version, Build: d.Build, Custom: file.Development, Migrations: file.Migrations}
	if d.Icon != "" {
		if !filepath.IsAbs(d.Icon) {
			d.Icon = filepath.Join(dir, d.Icon)
		}
		meta.Icon, _ = fyne.LoadResourceFromPath(d.Icon) // as in Fyne, a missing icon is none
	}
	return meta
}

func withDefaults(m fyne.AppMetadata) fyne.AppMetadata {
	m.Version, m.Build = cmp.Or(m.Version, "0.0.1"), cmp.Or(m.Build, 1)
	if m.Custom == nil {
		m.Custom = map[string]string{}
	}
	if m.Migrations == nil {
		m.Migrations = map[string]bool{}
	}
	return m
}
