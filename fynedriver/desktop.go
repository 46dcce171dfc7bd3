package fynedriver

import (
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"fyne.io/fyne/v2"
	"github.com/fsnotify/fsnotify"
)

func (a *app) OpenURL(u *url.URL) error {
	if u == nil || u.String() == "" || u.String()[0] == '-' {
		return errors.New("fynedriver: not a URL that can be opened")
	}
	if a.driver.headless {
		return nil
	}
	cmd := exec.Command("xdg-open", u.String())
	switch runtime.GOOS {
	case "darwin":
		cmd = exec.Command("open", u.String())
	case "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", u.String())
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	go cmd.Wait() //nolint:errcheck // the opener tells the user
	return nil
}

func (a *app) SendNotification(n *fyne.Notification) {
	if !a.driver.headless {
		go func() {
			if err := notify(a.meta.ID, n.Title, n.Content); err != nil {
				fyne.LogError("Failed to send a notification", err)
			}
		}()
	}
}

// watch follows the desktop's colours, and the files of settings and preferences.
func (a *app) watch() (stop func()) {
	if name := a.settings.now.Load().saved.Variant; name != "light" && name != "dark" {
		go watchVariant(func(v fyne.ThemeVariant) { a.settings.update(func(c *choices) { c.system = v }) })
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		fyne.LogError("Changes to the settings will not be seen", err)
		return func() {}
	}
	for _, dir := range []string{configDir(), a.dir} {
		if dir == "" {
			continue
		}
		if err := errors.Join(os.MkdirAll(dir, 0o700), watcher.Add(dir)); err != nil {
			fyne.LogError("Changes in "+dir+" will not be seen", err)
		}
	}
	go func() {
		for err := range watcher.Errors {
			fyne.LogError("A change to the settings may have been missed", err)
		}
	}()
	go func() {
		for e := range watcher.Events {
			// A file that is being written is empty at first.
			if info, err := os.Stat(e.Name); err != nil || info.Size() == 0 {
				continue
			}
			switch e.Name {
			case settingsPath():
				a.settings.reload()
			case filepath.Join(a.dir, "preferences.json"):
				a.store.Reload()
			}
		}
	}()
	return func() { _ = watcher.Close() } // nothing was written through it
}
