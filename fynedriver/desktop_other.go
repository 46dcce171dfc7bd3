//go:build !linux

package fynedriver

import (
	"errors"

	"fyne.io/fyne/v2"
)

func notify(_, _, _ string) error { return errors.ErrUnsupported }

func watchVariant(func(fyne.ThemeVariant)) {}
