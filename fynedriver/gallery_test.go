package fynedriver_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"net/url"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/storage/repository"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

type object = fyne.CanvasObject

var (
	red, blue = color.NRGBA{0xd0, 0x30, 0x30, 0xff}, color.NRGBA{0x20, 0x60, 0xe0, 0xff}
	amber     = color.NRGBA{0xf0, 0xa0, 0x10, 0x90}
	column    = container.NewVBox
	row       = container.NewHBox
	label     = widget.NewLabel
	options   = []string{"One", "Two", "Three"}
)

func with[T any](v T, f func(T)) T {
	f(v)
	return v
}

func button(text string) *widget.Button { return widget.NewButton(text, func() {}) }

func tiles(objects ...object) object { return container.NewGridWrap(fyne.NewSize(80, 60), objects...) }

// ramp is a smooth image of 40×20 pixels.
func ramp() image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 40, 20))
	for i := range 40 * 20 {
		img.Set(i%40, i/40, color.NRGBA{uint8(i % 40 * 2), uint8(i / 40 * 4), 160, 255})
	}
	return img
}

func newTable(rows, columns int) *widget.Table {
	return widget.NewTable(func() (int, int) { return rows, columns }, func() object { return label("Cell 0000, 00") },
		func(id widget.TableCellID, o object) {
			o.(*widget.Label).SetText(fmt.Sprintf("Cell %d, %d", id.Row, id.Col))
		})
}

func newMenu() *fyne.Menu {
	return fyne.NewMenu("", &fyne.MenuItem{Label: "Open", Icon: theme.FolderOpenIcon()}, &fyne.MenuItem{Label: "Wrap", Checked: true},
		fyne.NewMenuItemSeparator(), &fyne.MenuItem{Label: "Print", Disabled: true},
		&fyne.MenuItem{Label: "More", ChildMenu: fyne.NewMenu("", fyne.NewMenuItem("Less", nil))})
}

func tabItems() []*container.TabItem {
	return []*container.TabItem{container.NewTabItemWithIcon("Home", theme.HomeIcon(), label("First")), container.NewTabItem("Away", label("Second"))}
}

// A sample has content, or something to do in a window that has its size, or both.
type sample struct {
	name    string
	content func() object
	then    func(fyne.Window)
	// edge, if not zero, replaces edgeTolerance.
	edge uint8
}

// gallery holds every widget, container, dialog and canvas object of Fyne's.
var gallery = []sample{
	{name: "Accordion", content: func() object {
		return with(widget.NewAccordion(widget.NewAccordionItem("Open", label("Inside")), widget.NewAccordionItem("Shut", label("Hidden"))),
			func(a *widget.Accordion) { a.Open(0) })
	}},
	{name: "Activity,ProgressBar,ProgressBarInfinite", content: func() object {
		return column(with(widget.NewActivity(), (*widget.Activity).Start), &widget.ProgressBar{Max: 1, Value: 0.4}, widget.NewProgressBarInfinite())
	}},
	{name: "Button", content: func() object {
		c := container.NewGridWithColumns(2, with(button("Disabled"), (*widget.Button).Disable), widget.NewButtonWithIcon("Icon", theme.SearchIcon(), nil))
		for i := range widget.SuccessImportance + 1 {
			c.Add(&widget.Button{Text: fmt.Sprint("Importance ", i), Importance: i, Icon: theme.InfoIcon()})
		}
		return column(c)
	}},
	{name: "Calendar", content: func() object { return widget.NewCalendar(time.Date(2024, 2, 10, 0, 0, 0, 0, time.UTC), nil) }},
	{name: "Card,Separator,Toolbar", content: func() object {
		return column(widget.NewToolbar(widget.NewToolbarAction(theme.ContentCutIcon(), nil), widget.NewToolbarSeparator(), widget.NewToolbarSpacer(),
			widget.NewToolbarAction(theme.HelpIcon(), nil)), widget.NewSeparator(), widget.NewCard("Title", "Subtitle", label("Content")))
	}},
	{name: "Check,CheckGroup,RadioGroup", content: func() object {
		return row(column(&widget.Check{Text: "On", Checked: true}, &widget.Check{Text: "Partly", Partial: true}, with(widget.NewCheck("Off", nil), (*widget.Check).Disable)),
			&widget.CheckGroup{Options: options, Selected: options[:1]}, &widget.RadioGroup{Options: options, Selected: "Two"})
	}},
	{name: "Entry,DateEntry,SelectEntry", content: func() object {
		return column(&widget.Entry{Text: "Focused"}, &widget.Entry{PlaceHolder: "Placeholder"}, &widget.Entry{Text: "secret", Password: true},
			&widget.Entry{Text: "Two\nlines", MultiLine: true}, widget.NewDateEntry(), widget.NewSelectEntry(options))
	}, then: func(w fyne.Window) {
		e := w.Content().(*fyne.Container).Objects[0].(*widget.Entry)
		w.Canvas().Focus(e)
		e.TypedShortcut(&fyne.ShortcutSelectAll{})
	}},
	{name: "FileIcon,Icon,Hyperlink", content: func() object {
		return column(tiles(widget.NewFileIcon(storage.NewFileURI("/none/a.txt")), widget.NewIcon(theme.ComputerIcon()), widget.NewIcon(theme.NewErrorThemedResource(theme.ErrorIcon()))),
			widget.NewHyperlink("A link", &url.URL{}))
	}},
	{name: "Form", content: func() object {
		bad := &widget.Entry{Text: "x", Validator: func(string) error { return errors.New("Too short") }}
		return &widget.Form{Items: []*widget.FormItem{{Text: "Name", Widget: widget.NewEntry(), HintText: "In full"}, {Text: "Code", Widget: bad}}, OnSubmit: func() {}, OnCancel: func() {}}
	}},
	{name: "GridWrap", content: func() object {
		return with(widget.NewGridWrap(func() int { return 99 }, func() object { return label("Item 00") },
			func(i int, o object) { o.(*widget.Label).SetText(fmt.Sprint("Item ", i)) }), func(g *widget.GridWrap) { g.Select(2) })
	}},
	{name: "Label", content: func() object {
		return column(widget.NewLabelWithStyle("Bold, centred", fyne.TextAlignCenter, fyne.TextStyle{Bold: true}),
			widget.NewLabelWithStyle("Italic, trailing", fyne.TextAlignTrailing, fyne.TextStyle{Italic: true}),
			widget.NewLabelWithStyle("mono\ttab ", fyne.TextAlignLeading, fyne.TextStyle{Monospace: true}), label("a\ttab  "),
			&widget.Label{Text: "Words that wrap because the line is much too long for the window", Wrapping: fyne.TextWrapWord},
			&widget.Label{Text: "Words that are cut because the line is much too long for the window", Truncation: fyne.TextTruncateEllipsis})
	}},
	{name: "List", content: func() object {
		return with(widget.NewList(func() int { return 99 }, func() object { return label("") },
			func(i int, o object) { o.(*widget.Label).SetText(fmt.Sprint("Row ", i)) }), func(l *widget.List) { l.Select(1) })
	}},
	{name: "Menu", content: func() object { return container.NewCenter(widget.NewMenu(newMenu())) }},
	{name: "PopUp", then: func(w fyne.Window) { widget.ShowPopUpAtPosition(label("Popped up"), w.Canvas(), fyne.NewPos(40, 50)) }},
	{name: "PopUpMenu", then: func(w fyne.Window) { widget.ShowPopUpMenuAtPosition(newMenu(), w.Canvas(), fyne.NewPos(40, 30)) }},
	{name: "RichText", content: func() object {
		return widget.NewRichTextFromMarkdown("# Heading\n\nSome **bold**, *italic* and `code`.\n\n* one\n* two\n\n---\n\n> A [link](a)")
	}},
	{name: "Select,Slider", content: func() object {
		return container.NewBorder(column(&widget.Select{Options: options, Selected: "Two"}, &widget.Slider{Max: 10, Value: 3, Step: 1}), nil,
			&widget.Slider{Max: 10, Value: 7, Step: 1, Orientation: widget.Vertical}, nil)
	}},
	{name: "Table", content: func() object {
		return with(newTable(99, 9), func(t *widget.Table) {
			t.ShowHeaderRow, t.ShowHeaderColumn = true, true
			t.Select(widget.TableCellID{Row: 1, Col: 1})
		})
	}},
	{name: "TextGrid", content: func() object {
		return with(widget.NewTextGridFromString("func main() {\n\treturn\n}"), func(g *widget.TextGrid) {
			g.ShowLineNumbers = true
			g.SetStyleRange(0, 0, 0, 3, &widget.CustomTextGridStyle{BGColor: amber, TextStyle: fyne.TextStyle{Underline: true}})
		})
	}},
	{name: "Tree", content: func() object {
		return with(widget.NewTreeWithStrings(map[string][]string{"": {"A", "B"}, "A": options, "B": {"Four"}}), func(t *widget.Tree) { t.OpenBranch("A") })
	}},

	{name: "AppTabs", content: func() object { return container.NewAppTabs(tabItems()...) }},
	{name: "DocTabs", content: func() object { return container.NewDocTabs(tabItems()...) }},
	{name: "Border,Center,Padded,Stack,Grid,Box,RowWrap", content: func() object {
		return container.NewBorder(row(button("Top"), layout.NewSpacer(), button("End")), container.New(layout.NewRowWrapLayout(), button("Wrap"), button("Row")),
			button("Left"), nil, container.NewGridWithColumns(2, container.NewCenter(button("Mid")), container.NewStack(canvas.NewRectangle(amber), container.NewPadded(button("Pad")))))
	}},
	{name: "Clip,Scroll,Split", content: func() object {
		wide := func() object {
			return container.NewGridWrap(fyne.NewSize(500, 400), container.NewPadded(canvas.NewCircle(blue)))
		}
		return container.NewHSplit(container.NewVSplit(container.NewClip(wide()), label("Below")), container.NewScroll(wide()))
	}},
	{name: "InnerWindow,MultipleWindows", content: func() object {
		return container.NewMultipleWindows(container.NewInnerWindow("Inner", label("A window in a window")))
	}},
	{name: "Navigation", content: func() object {
		return with(container.NewNavigationWithTitle(label("Root"), "Start"), func(n *container.Navigation) { n.PushWithTitle(label("Page"), "Next") })
	}},
	{name: "ThemeOverride", content: func() object {
		return column(container.NewThemeOverride(widget.NewButtonWithIcon("Light", theme.HomeIcon(), nil), light),
			container.NewThemeOverride(widget.NewButtonWithIcon("Dark", theme.HomeIcon(), nil), dark))
	}},

	{name: "dialog.Confirm", then: func(w fyne.Window) { dialog.ShowConfirm("Sure?", "There is no way back.", nil, w) }},
	{name: "dialog.Error", then: func(w fyne.Window) { dialog.ShowError(errors.New("it failed"), w) }},
	{name: "dialog.Form", then: func(w fyne.Window) {
		dialog.ShowForm("Sign in", "Go", "Back", []*widget.FormItem{{Text: "Name", Widget: widget.NewEntry()}}, nil, w)
	}},
	{name: "dialog.FileOpen", then: func(w fyne.Window) {
		d := dialog.NewFileOpen(func(fyne.URIReadCloser, error) {}, w)
		repository.Register("shelf", shelf{})
		root, _ := storage.ParseURI("shelf:///")
		here, _ := storage.ListerForURI(root)
		d.SetLocation(here)
		w.Resize(fyne.NewSize(640, 480))
		d.Show()
	}},
	{name: "dialog.ColorPicker", then: func(w fyne.Window) { dialog.ShowColorPicker("Colour", "Pick one", nil, w) }},

	// Fyne bevels the sharp corner of a stroke, which takes half of its pixel.
	{name: "canvas.Rectangle,Circle,Line", edge: 128, content: func() object {
		return tiles(canvas.NewRectangle(amber), &canvas.Rectangle{FillColor: red, CornerRadius: 12}, &canvas.Rectangle{FillColor: blue, CornerRadius: canvas.RadiusMaximum},
			&canvas.Rectangle{FillColor: amber, StrokeColor: blue, StrokeWidth: 2, TopLeftCornerRadius: 40, BottomRightCornerRadius: 8}, canvas.NewSquare(red),
			&canvas.Circle{FillColor: amber, StrokeColor: red, StrokeWidth: 4}, &canvas.Line{StrokeColor: blue, StrokeWidth: 3},
			container.NewWithoutLayout(&canvas.Line{StrokeColor: red, StrokeWidth: 1, Position1: fyne.NewPos(0, 9), Position2: fyne.NewPos(60, 9)},
				&canvas.Line{StrokeColor: red, StrokeWidth: 2, Position1: fyne.NewPos(9, 20), Position2: fyne.NewPos(9, 50)}))
	}},
	{name: "canvas.Arc,Polygon", content: func() object {
		return tiles(canvas.NewPieArc(0, 250, red), canvas.NewDoughnutArc(-90, 270, blue), canvas.NewDoughnutArc(40, -100, amber),
			&canvas.Arc{FillColor: blue, StartAngle: 20, EndAngle: 200, CutoutRatio: 0.4, CornerRadius: 6}, &canvas.Arc{FillColor: red, EndAngle: 100, CornerRadius: 5},
			canvas.NewPolygon(3, red), &canvas.Polygon{Sides: 6, FillColor: amber, StrokeColor: blue, StrokeWidth: 2, Angle: 15, CornerRadius: 8})
	}},
	{name: "canvas.Gradient", content: func() object {
		c := tiles(canvas.NewRadialGradient(red, nil), &canvas.RadialGradient{StartColor: amber, EndColor: blue, CenterOffsetX: 0.2, CenterOffsetY: -0.3}).(*fyne.Container)
		for angle := -45.0; angle < 360; angle += 45 {
			c.Add(canvas.NewLinearGradient(amber, blue, angle))
		}
		return c
	}},
	{name: "canvas.Image,Raster", content: func() object {
		return tiles(&canvas.Image{Image: ramp()}, &canvas.Image{Image: ramp(), FillMode: canvas.ImageFillContain}, &canvas.Image{Image: ramp(), FillMode: canvas.ImageFillCover},
			&canvas.Image{Image: ramp(), ScaleMode: canvas.ImageScalePixels, Translucency: 0.5}, container.NewCenter(&canvas.Image{Image: ramp(), FillMode: canvas.ImageFillOriginal}),
			canvas.NewRasterWithPixels(func(x, y, _, _ int) color.Color { return color.Gray{uint8(x ^ y*4)} }), canvas.NewRaster(func(int, int) image.Image { return ramp() }))
	}},
}
