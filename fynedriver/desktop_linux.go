package fynedriver

import (
	"html"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"github.com/godbus/dbus/v5"
	portal "github.com/rymdport/portal/settings"
	"github.com/rymdport/portal/settings/appearance"
)

func notify(id, title, body string) error {
	bus, err := dbus.SessionBus()
	if err != nil {
		return err
	}
	const service, defaultTimeout = "org.freedesktop.Notifications", int32(-1)
	return bus.Object(service, "/org/freedesktop/Notifications").Call(service+".Notify", 0,
		id, uint32(0), "", title, html.EscapeString(body), []string{}, map[string]dbus.Variant{}, defaultTimeout).Err
}

// watchVariant reports the desktop's choice of light or dark, if it has a portal to ask.
func watchVariant(set func(fyne.ThemeVariant)) {
	report := func(scheme appearance.ColorScheme) {
		if scheme == appearance.Dark {
			set(theme.VariantDark)
		} else {
			set(theme.VariantLight)
		}
	}
	scheme, err := appearance.GetColorScheme()
	if err != nil {
		return
	}
	report(scheme)
	_ = portal.OnSignalSettingChanged(func(c portal.Changed) { // without signals the first answer stands
		if c.Namespace == appearance.Namespace && c.Key == "color-scheme" {
			if scheme, err := appearance.ValueToColorScheme(c.Value); err == nil {
				report(scheme)
			}
		}
	})
}
