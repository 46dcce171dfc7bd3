package fynedriver

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"fyne.io/fyne/v2"

	"github.com/lamina-gfx/lamina/compositor"
	"github.com/lamina-gfx/lamina/fynedriver/internal/prefs"
	"github.com/lamina-gfx/lamina/textlayout"
)

// Options configure an app. The zero value is the default.
type Options struct {
	// Metadata is what the app's Metadata returns. Its ID names the folder of the
	// preferences and documents; without one, preferences last for the run. With
	// neither an ID nor a name it is read from FyneApp.toml, if there is one.
	Metadata fyne.AppMetadata
	// Headless keeps windows off the screen, and leaves the user's settings, system
	// fonts and FyneApp.toml unread, so that pictures are the same on every machine.
	Headless bool
	// Compositor configures the compositor of each window. Its Scale multiplies the
	// user's; its Background is not used. The windows share its Device or, if that is nil,
	// one made from its DeviceOptions. In that case, if its Backend is Auto, the variable
	// LAMINA_BACKEND may name another, and a headless app takes the CPU.
	Compositor compositor.Options
}

// New is Fyne's app.New.
func New() fyne.App { return NewWithOptions(Options{}) }

// NewWithID is Fyne's app.NewWithID.
func NewWithID(id string) fyne.App {
	meta := readMetadata()
	meta.ID = cmp.Or(id, meta.ID)
	return NewWithOptions(Options{Metadata: meta})
}

// NewHeadless returns an app that needs no display, and need not be run. See [CanvasOf].
func NewHeadless() fyne.App { return NewWithOptions(Options{Headless: true}) }

// NewWithOptions returns an app, and makes it Fyne's current one.
func NewWithOptions(o Options) fyne.App {
	a := &app{meta: o.Metadata}
	if !o.Headless && a.meta.ID == "" && a.meta.Name == "" {
		a.meta = readMetadata()
	}
	a.meta = withDefaults(a.meta)
	if o.Compositor.Device == nil && o.Compositor.Backend == compositor.Auto {
		o.Compositor.Backend = chooseBackend(o.Headless)
	}
	a.settings = newSettings(o.Headless)
	a.driver = newDriver(a, o, textlayout.Options{NoSystemFonts: o.Headless})
	a.settings.changed = a.driver.settingsChanged
	fyne.SetCurrentApp(a)

	var path string
	if id := a.meta.ID; id != "" && (!filepath.IsLocal(id) || id == ".") {
		fyne.LogError("Preferences and documents will not be kept", fmt.Errorf("the app's ID %q cannot name a folder", id))
	} else if id != "" && configDir() != "" {
		a.dir = filepath.Join(configDir(), id)
		path = filepath.Join(a.dir, "preferences.json")
	}
	a.store = prefs.Open(path, a.driver.post)
	a.prefs, a.storage = a.store.Typed(), documents{a.dir}
	return a
}

// chooseBackend returns the back end that LAMINA_BACKEND names. In place of Auto, it returns CPU if
// headless is set.
func chooseBackend(headless bool) (backend compositor.Backend) {
	if name := os.Getenv("LAMINA_BACKEND"); name != "" {
		if err := backend.Set(name); err != nil {
			fyne.LogError("Ignoring LAMINA_BACKEND", err)
		}
	}
	if headless && backend == compositor.Auto {
		return compositor.CPU
	}
	return backend
}

// configDir returns the folder of Fyne's settings, or "" if the user has no home.
func configDir() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	if runtime.GOOS == "darwin" {
		dir = filepath.Join(filepath.Dir(dir), "Preferences")
	}
	return filepath.Join(dir, "fyne")
}

type app struct {
	driver    *driver
	settings  *settings
	lifecycle lifecycle
	meta      fyne.AppMetadata
	icon      fyne.Resource

	// dir holds the preferences and the documents, unless it is "".
	dir     string
	store   *prefs.Store
	prefs   fyne.Preferences
	storage fyne.Storage
	cloud   fyne.CloudProvider
}

func (a *app) NewWindow(title string) fyne.Window { return a.driver.CreateWindow(title) }
func (a *app) Driver() fyne.Driver                { return a.driver }
func (a *app) Run()                               { a.driver.Run() }
func (a *app) UniqueID() string                   { return a.meta.ID }
func (a *app) Metadata() fyne.AppMetadata         { return a.meta }
func (a *app) Settings() fyne.Settings            { return a.settings }
func (a *app) Preferences() fyne.Preferences      { return a.prefs }
func (a *app) Storage() fyne.Storage              { return a.storage }
func (a *app) Lifecycle() fyne.Lifecycle          { return &a.lifecycle }
func (a *app) Clipboard() fyne.Clipboard          { return &a.driver.clipboard }
func (a *app) CloudProvider() fyne.CloudProvider  { return a.cloud }

func (a *app) Quit() {
	a.driver.onApp(func() {
		for _, w := range a.driver.AllWindows() {
			w.Close()
		}
		a.driver.Quit()
	})
}

func (a *app) Icon() fyne.Resource {
	if a.icon != nil {
		return a.icon
	}
	return a.meta.Icon
}

func (a *app) SetIcon(icon fyne.Resource) {
	a.icon = icon
	for _, w := range a.driver.list() {
		w.applyIcon()
	}
}

func (a *app) SetCloudProvider(p fyne.CloudProvider) {
	if p == nil {
		a.cloud = nil
		return
	}
	if a.cloud != nil {
		a.cloud.Cleanup(a)
	}
	if err := p.Setup(a); err != nil {
		fyne.LogError("Failed to set up the cloud provider "+p.ProviderName(), err)
		return
	}
	listeners := a.prefs.ChangeListeners()
	a.cloud, a.prefs, a.storage = p, a.store.Typed(), documents{a.dir}
	if p, ok := p.(fyne.CloudProviderPreferences); ok {
		a.prefs = p.CloudPreferences(a)
	}
	if p, ok := p.(fyne.CloudProviderStorage); ok {
		a.storage = p.CloudStorage(a)
	}
	known := len(a.prefs.ChangeListeners())
	for i, f := range listeners {
		if i >= known {
			a.prefs.AddChangeListener(f)
		}
		f()
	}
	a.settings.apply()
}

type lifecycle struct{ entered, exited, started, stopped func() }

func (l *lifecycle) SetOnEnteredForeground(f func()) { l.entered = f }
func (l *lifecycle) SetOnExitedForeground(f func())  { l.exited = f }
func (l *lifecycle) SetOnStarted(f func())           { l.started = f }
func (l *lifecycle) SetOnStopped(f func())           { l.stopped = f }

func call(f func()) {
	if f != nil {
		f()
	}
}
