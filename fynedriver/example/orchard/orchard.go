// Package orchard is the example's window. It is plain Fyne.
package orchard

import (
	"errors"
	"fmt"
	"image/color"
	"io"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

var fruits = []string{"Apple 🍎", "Banana 🍌", "Cherry 🍒", "Grape 🍇", "Lemon 🍋", "Peach 🍑", "Pear 🍐"}

const notes = `# Orchard orders

Fill in the **form**, browse the *harvest*, and change the theme in the ` + "`View`" + ` menu.
Text wraps as the window is resized, and emoji are in colour: 🌳 🚜 ☀️

* The name is kept between runs
* The table has 100,000 rows`

type orchard struct {
	fyne.Window
	app fyne.App
	log io.Writer
}

// New returns the window, which tells log what the user does.
func New(a fyne.App, log io.Writer) fyne.Window {
	o := orchard{a.NewWindow("Orchard"), a, log}
	text := widget.NewRichTextFromMarkdown(notes)
	text.Wrapping = fyne.TextWrapWord
	tabs := container.NewAppTabs(
		container.NewTabItemWithIcon("Harvest", theme.GridIcon(), o.table()),
		container.NewTabItemWithIcon("Trees", theme.ListIcon(), o.list()))
	split := container.NewHSplit(container.NewBorder(o.form(), nil, nil, nil, container.NewVScroll(text)), tabs)
	split.Offset = 0.36
	o.SetMainMenu(o.menu())
	o.SetContent(split)
	o.SetIcon(theme.HomeIcon())
	o.Resize(fyne.NewSize(900, 560))
	return o.Window
}

func (o orchard) say(format string, args ...any) { _, _ = fmt.Fprintf(o.log, format+"\n", args...) }

func (o orchard) form() fyne.CanvasObject {
	name := widget.NewEntry()
	name.SetPlaceHolder("Who is ordering?")
	name.SetText(o.app.Preferences().String("name"))
	name.Validator = func(s string) error {
		if s == "" {
			return errors.New("a name is needed")
		}
		return nil
	}
	name.OnChanged = func(s string) {
		o.app.Preferences().SetString("name", s)
		o.say("name: %s", s)
	}
	fruit := widget.NewSelect(fruits, func(s string) { o.say("fruit: %s", s) })
	crates := widget.NewSlider(1, 20)
	crates.Value = 6
	form := widget.NewForm(
		widget.NewFormItem("Name", name), widget.NewFormItem("Fruit", fruit), widget.NewFormItem("Crates", crates),
		widget.NewFormItem("", widget.NewCheck("Deliver", func(on bool) { o.say("deliver: %t", on) })))
	form.SubmitText, form.OnSubmit = "Order", func() {
		dialog.ShowConfirm("Place the order?", fmt.Sprintf("%.0f crates of %s for %s", crates.Value, fruit.Selected, name.Text),
			func(yes bool) { o.say("ordered: %t", yes) }, o.Window)
		o.say("asking")
	}
	return form
}

func (o orchard) table() fyne.CanvasObject {
	t := widget.NewTableWithHeaders(
		func() (int, int) { return 100_000, 8 },
		func() fyne.CanvasObject { return widget.NewLabel("Banana 🍌 ") },
		func(id widget.TableCellID, cell fyne.CanvasObject) {
			if id.Col == 0 {
				cell.(*widget.Label).SetText(fruits[id.Row%len(fruits)])
			} else {
				cell.(*widget.Label).SetText(fmt.Sprintf("%d kg", (id.Row+3)*(id.Col+11)%997))
			}
		})
	t.OnSelected = func(id widget.TableCellID) { o.say("row: %d", id.Row) }
	return t
}

func (o orchard) list() fyne.CanvasObject {
	l := widget.NewList(
		func() int { return 5000 },
		func() fyne.CanvasObject {
			return container.NewHBox(widget.NewIcon(theme.ColorPaletteIcon()), widget.NewLabel(""))
		},
		func(i int, row fyne.CanvasObject) {
			row.(*fyne.Container).Objects[1].(*widget.Label).SetText(fmt.Sprintf("Tree %d: %s", i+1, fruits[i%len(fruits)]))
		})
	l.OnSelected = func(i int) { dialog.ShowInformation(fmt.Sprintf("Tree %d", i+1), "It is doing well.", o.Window) }
	return l
}

func (o orchard) menu() *fyne.MainMenu {
	look := func(label string, v fyne.ThemeVariant) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() {
			o.app.Settings().SetTheme(variant{theme.DefaultTheme(), v})
			o.say("theme: %s", label)
		})
	}
	return fyne.NewMainMenu(
		fyne.NewMenu("File", fyne.NewMenuItem("New Window", func() {
			w := New(o.app, o.log)
			w.SetTitle(fmt.Sprint("Orchard ", len(o.app.Driver().AllWindows())))
			w.Show()
		})),
		fyne.NewMenu("View", look("Light", theme.VariantLight), look("Dark", theme.VariantDark)))
}

// A variant is a theme that stays light or dark.
type variant struct {
	fyne.Theme
	variant fyne.ThemeVariant
}

func (v variant) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	return v.Theme.Color(name, v.variant)
}
