package scenes

import "cmp"

// Files of the corpus.
const (
	inter   = "fonts/inter/Inter-roman.var.ttf"
	opticks = "text/opticks/opticks.txt"
	tiger   = "svg/art/tiger/Ghostscript_Tiger.svg"
	world   = "svg/art/world/world.svg"
	photo   = "images/exif-orientation/Landscape_1.jpg"
)

// A Pair is one scene at two sizes, named NAME/small and NAME/large.
type Pair struct {
	Name         string
	Small, Large Scene
}

// Wide holds the scenes that keep tuning honest. They are built when they are loaded.
var Wide = []Pair{
	// N is the length of a line.
	drawn("text-9px", "pages", 120, 120, Scene{Font: inter, File: opticks, Size: 9}),
	drawn("text-cff", "pages", 120, 120, Scene{Font: "fonts/cantarell/Cantarell-Regular.otf", File: opticks, Size: 16}),
	drawn("text-48px", "pages", 120, 120, Scene{Font: "fonts/inter/Inter-italic.var.ttf", File: opticks, Size: 48}),
	drawn("text-160px", "pages", 30, 30, Scene{Font: inter, File: opticks, Size: 160}),
	drawn("text-cjk", "pages", 59, 59, Scene{Font: "fonts/droid-cjk/DroidSansFallback-subset.ttf", File: "text/udhr/chinese.txt", Size: 16}),
	drawn("text-arabic", "pages", 120, 120, Scene{Font: "fonts/noto-sans/NotoSansArabic-Regular.ttf", File: "text/udhr/arabic.txt", Size: 16}),
	drawn("text-1.25x", "pages", 120, 120, Scene{Font: inter, File: opticks, Size: 14, Scale: 1.25}),
	drawn("text-2x", "pages", 120, 120, Scene{Font: inter, File: opticks, Size: 14, Scale: 2}),
	drawn("text-translucent", "pages", 120, 120, Scene{Font: inter, File: opticks, Size: 14, Translucent: true}),
	drawn("text-zoom", "page-zoom", 120, 120, Scene{Font: inter, File: opticks, Size: 14}),
	drawn("text-tilted", "tilted", 20, 500, Scene{Font: inter, Size: 14}),
	drawn("text-spinning", "spinning", 20, 500, Scene{Font: inter, Size: 14}),

	drawn("panels-1.25x", "panels", 12, 300, Scene{Scale: 1.25}),
	drawn("panels-2x", "panels", 12, 300, Scene{Scale: 2}),
	drawn("panels-translucent", "panels", 12, 300, Scene{Translucent: true}),
	drawn("shapes", "shapes", 400, 10_000, Scene{}),
	drawn("dots", "dots", 800, 20_000, Scene{}),
	drawn("dashes", "dashes", 100, 600, Scene{}),
	drawn("chart", "chart", 160, 2000, Scene{}),
	drawn("gradients", "gradients", 0, 0, Scene{}),
	drawn("tiger-2x", "drawing", 0, 0, Scene{File: tiger, Scale: 2}),
	drawn("map", "drawing", 0, 0, Scene{File: world}),

	drawn("clips", "clips", 6, 150, Scene{}),
	drawn("clip-paths", "clip-paths", 6, 150, Scene{}),
	drawn("fades", "fades", 8, 200, Scene{}),
	drawn("blends", "blends", 8, 200, Scene{}),
	drawn("shadows", "shadows", 4, 100, Scene{}),
	drawn("blur", "blur", 12, 300, Scene{}),
	drawn("backdrop", "backdrop", 12, 300, Scene{}),

	drawn("photo-scaled", "photo-scaled", 0, 0, Scene{File: photo}),
	drawn("photo-rotated", "photo-rotated", 0, 0, Scene{File: photo}),
	drawn("photo-rotated-2x", "photo-rotated", 0, 0, Scene{File: photo, Scale: 2}),
	drawn("thumbnails", "thumbnails", 8, 200, Scene{File: photo}),

	grown("nodes-ordered", 10_000, 1, Scene{build: oneChanges(ordered)}),
	grown("nodes-scattered", 10_000, 1, Scene{build: oneChanges(scattered)}),
	grown("hit-ordered", 10_000, 1, Scene{build: hits(ordered)}),
	grown("hit-scattered", 10_000, 1, Scene{build: hits(scattered)}),
	grown("nodes-insert", 10_000, 1, Scene{build: insert}),
	grown("nodes-rebuild", 2000, 10, Scene{build: rebuild}),
	grown("deep-leaf", 1000, 10, Scene{build: deep(false)}),
	grown("deep-root", 1000, 10, Scene{build: deep(true)}),
	grown("images-in-view", 200, 1, Scene{build: moveBesideImages}),
	grown("backdrop-beside", 20_000, 1, Scene{build: moveBesideBackdrop}),
	grown("pick-after-build", 10_000, 10, Scene{build: pickAfterBuild}),
	grown("clips-nested", 100, 10, Scene{build: nestRoundedClips}),
	grown("heap-after-remove", 10_000, 1, Scene{build: removeNodes, HeapFrames: 900}),
	grown("heap-in-view", 10_000, 1, Scene{build: retainNodes(0), HeapFrames: 10}),
	grown("heap-out-of-view", 10_000, 1, Scene{build: retainNodes(2 * height), HeapFrames: 10}),
	grown("polyline-pick", 20_000, 1, Scene{build: pickPolyline}),
	grown("polyline-scroll", 100_000, 1, Scene{build: scrollPolyline}),
	grown("polyline-stroke", 100_000, 10, Scene{build: strokePolyline}),
	grown("layout", 10_000, 10, Scene{build: layout, Font: inter, File: opticks}),
	grown("layout-arabic", 700, 10, Scene{build: layout, Font: "fonts/noto-sans/NotoSansArabic-Regular.ttf", File: "text/udhr/arabic.txt"}),
	grown("rewrap", 10_000, 10, Scene{build: rewrap, Font: inter, File: opticks}),
	grown("svg-parse", 500, 10, Scene{build: parseSVG}),
	grown("archive-write", 1000, 10, Scene{build: writeArchive, Font: inter}),
	grown("archive-read", 1000, 10, Scene{build: readArchive, Font: inter}),
}

// drawings are those that peers/wide has too, by the same names.
var drawings = map[string]func(*stage) step{
	"pages": pages, "page-zoom": pageZoom, "tilted": labels(0), "spinning": labels(0.01),
	"panels": panels, "shapes": shapes, "dots": dots, "dashes": dashes, "chart": chart, "gradients": gradients, "drawing": drawing,
	"clips": clips(false), "clip-paths": clips(true), "fades": fades, "blends": blends, "shadows": shadows, "blur": blur, "backdrop": backdrop,
	"photo-scaled": photograph(0), "photo-rotated": photograph(0.01), "thumbnails": thumbnails,
}

// drawn returns a scene that has a peer, on 320×240 and 1920×1080 units.
func drawn(name, peer string, small, large int, s Scene) Pair {
	s.Peer, s.build = peer, drawings[peer]
	return Pair{name, s.sized(name+"/small", 320, 240, small), s.sized(name+"/large", width, height, large)}
}

// grown returns a scene that has none, with n and with ten times as many.
func grown(name string, n int, job float64, s Scene) Pair {
	s.Job = job
	return Pair{name, s.sized(name+"/small", width, height, n), s.sized(name+"/large", width, height, 10*n)}
}

func (s Scene) sized(name string, width, height, n int) Scene {
	s.Name, s.Width, s.Height, s.N, s.Scale = name, width, height, n, cmp.Or(s.Scale, 1)
	return s
}
