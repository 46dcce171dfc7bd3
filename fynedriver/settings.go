package fynedriver

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// settings are the user's choices. Any goroutine may read them.
type settings struct {
	now     atomic.Pointer[choices]
	changed func()

	mu        sync.Mutex
	listeners []func(fyne.Settings)
	channels  []chan fyne.Settings
}

type choices struct {
	saved savedSettings
	theme fyne.Theme
	// system is the desktop's variant, which counts if the user has named none.
	system fyne.ThemeVariant
}

// savedSettings is Fyne's settings.json, with FYNE_THEME and FYNE_SCALE on top.
type savedSettings struct {
	Variant      string  `json:"theme"`
	Scale        float32 `json:"scale"`
	PrimaryColor string  `json:"primary_color"`
	NoAnimations bool    `json:"no_animations"`
}

func newSettings(headless bool) *settings {
	s, c := new(settings), &choices{theme: theme.DefaultTheme()}
	if !headless {
		c.saved = readSettings()
	}
	s.now.Store(c)
	return s
}

func settingsPath() string { return filepath.Join(configDir(), "settings.json") }

func readSettings() (saved savedSettings) {
	data, err := os.ReadFile(settingsPath())
	if data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF"))); len(data) > 0 {
		err = json.Unmarshal(data, &saved)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		fyne.LogError("Failed to read "+settingsPath(), err)
	}
	saved.Variant = cmp.Or(os.Getenv("FYNE_THEME"), saved.Variant)
	if env := os.Getenv("FYNE_SCALE"); env == "auto" {
		saved.Scale = 1
	} else if scale, err := strconv.ParseFloat(env, 32); err == nil && scale > 0 {
		saved.Scale = float32(scale)
	} else if env != "" {
		fyne.LogError("Ignoring FYNE_SCALE, which is not a positive number", err)
	}
	return saved
}

func (s *settings) Theme() fyne.Theme         { return s.now.Load().theme }
func (s *settings) PrimaryColor() string      { return s.now.Load().saved.PrimaryColor }
func (s *settings) ShowAnimations() bool      { return !s.now.Load().saved.NoAnimations }
func (s *settings) BuildType() fyne.BuildType { return fyne.BuildStandard }

func (s *settings) Scale() float32 {
	if scale := s.now.Load().saved.Scale; scale > 0 {
		return scale
	}
	return 1
}

func (s *settings) ThemeVariant() fyne.ThemeVariant {
	c := s.now.Load()
	switch c.saved.Variant {
	case "light":
		return theme.VariantLight
	case "dark":
		return theme.VariantDark
	}
	return c.system
}

func (s *settings) SetTheme(th fyne.Theme) {
	if th == nil {
		th = theme.DefaultTheme()
	}
	s.update(func(c *choices) { c.theme = th })
}

func (s *settings) update(change func(*choices)) {
	s.mu.Lock()
	c := *s.now.Load()
	change(&c)
	s.now.Store(&c)
	s.mu.Unlock()
	s.apply()
}

// reload follows the user's file.
func (s *settings) reload() {
	if saved := readSettings(); saved != s.now.Load().saved {
		s.update(func(c *choices) { c.saved = saved })
	}
}

func (s *settings) AddListener(f func(fyne.Settings)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listeners = append(s.listeners, f)
}

func (s *settings) AddChangeListener(c chan fyne.Settings) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.channels, c) {
		s.channels = append(s.channels, c)
	}
}

func (s *settings) apply() { s.changed() }

func (s *settings) notify() {
	s.mu.Lock()
	listeners, channels := s.listeners, s.channels
	s.mu.Unlock()
	for _, c := range channels {
		select {
		case c <- s:
		default:
			go func() { c <- s }()
		}
	}
	for _, f := range listeners {
		f(s)
	}
}
