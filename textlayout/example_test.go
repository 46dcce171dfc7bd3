package textlayout_test

import (
	"context"
	"fmt"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/textlayout"
)

func Example() {
	fonts := textlayout.NewFonts(textlayout.Options{})
	label := fonts.Layout("Hello", textlayout.Style{Size: 16})
	fmt.Printf("%.1f × %.1f, %d glyphs\n", label.Size().X, label.Size().Y, len(label.Runs()[0].Glyphs))
	// Output: 37.9 × 18.5, 5 glyphs
}

func ExampleFonts_LayoutSpans() {
	fonts := textlayout.NewFonts(textlayout.Options{})
	l := fonts.LayoutSpans([]textlayout.Span{
		{Text: "Lights which differ in "},
		{Text: "colour", Style: textlayout.Style{Weight: 700, Underline: true}},
		{Text: ", differ also in degrees of refrangibility."},
	}, textlayout.Paragraph{Width: 220, Align: textlayout.Justify})
	for i := range l.NumLines() {
		fmt.Printf("%q\n", l.Text()[l.Line(i).Start:l.Line(i).End])
	}
	fmt.Println(l.Wrap(600).NumLines())
	// Output:
	// "Lights which differ in colour, "
	// "differ also in degrees of "
	// "refrangibility."
	// 1
}

// A speech bubble is as wide as its longest line, not as the width that it wraps at.
func ExampleLayout_Longest() {
	fonts := textlayout.NewFonts(textlayout.Options{})
	l := fonts.Layout("one two three", textlayout.Style{Family: "monospace", Size: 10}).Wrap(60)
	fmt.Printf("%d lines, %.0f wide\n", l.NumLines(), l.Longest())
	// Output: 2 lines, 42 wide
}

func ExampleLayout_PositionAt() {
	fonts := textlayout.NewFonts(textlayout.Options{})
	l := fonts.Layout("Hello world", textlayout.Style{Family: "monospace", Size: 10})
	click := l.PositionAt(geom.Pt(43, 5))
	start, end := l.Word(click.Offset)
	fmt.Printf("offset %d, caret at x = %.0f, in %q\n", click.Offset, l.Caret(click).Min.X, l.Text()[start:end])
	// Output: offset 7, caret at x = 42, in "world"
}

func ExampleQueue() {
	fonts := textlayout.NewFonts(textlayout.Options{})
	block := fonts.NewBlock([]textlayout.Span{{Text: "Far below the view"}}, textlayout.Paragraph{Width: 300}, 20)

	queue := textlayout.NewQueue(textlayout.QueueOptions{})
	queue.Add(block, 5000)
	queue.Start(context.Background())
	queue.Wait()

	fmt.Println(block.Prepared(), queue.Running())
	// Output: true false
}
