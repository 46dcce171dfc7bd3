package metrics

import "time"

// A Frame describes one call of Render. It is a plain value: taking and copying
// one allocates nothing. Its JSON names are those that [Limits] takes.
type Frame struct {
	// Number counts the frames that drew something, from 1.
	Number int64 `json:"number"`
	Time   Times `json:"time_ns"`

	// DrawCalls counts GPU draws or, on the CPU, passes over a surface.
	DrawCalls int64 `json:"draw_calls"`
	// Instances counts the quads handed to the back end.
	Instances int64 `json:"instances"`
	// Submissions is above 1 when the frame outgrew an atlas or the layer budget
	// and was drawn in parts.
	Submissions int64 `json:"submissions"`
	// Presents is 1 if the frame was handed to a window.
	Presents int64 `json:"presents"`
	// DeviceLosses counts the WebGPU devices lost since the compositor was made.
	DeviceLosses int64 `json:"device_losses"`
	// UploadedBytes counts what was written to GPU buffers and textures.
	UploadedBytes int64 `json:"uploaded_bytes"`
	// DamagedPixels were drawn again; ScrolledPixels were only moved.
	DamagedPixels  int64 `json:"damaged_pixels"`
	ScrolledPixels int64 `json:"scrolled_pixels"`
	// NodesVisited counts the nodes examined for changes or drawn.
	NodesVisited int64 `json:"nodes_visited"`
	// LayersDrawn counts the intermediate surfaces drawn into.
	LayersDrawn int64 `json:"layers_drawn"`

	// RunsReused counts pictures drawn without being compiled; Compiled counts
	// the others, by cause.
	RunsReused int64  `json:"runs_reused"`
	Compiled   Causes `json:"compiled"`
	// GlyphFallbacks counts the glyphs drawn as paths rather than from the glyph
	// atlas, and PathEntries the distinct path-atlas entries drawn.
	GlyphFallbacks int64 `json:"glyph_fallbacks"`
	PathEntries    int64 `json:"path_entries"`
	// StenciledPaths counts the paths whose coverage the GPU rasterised.
	StenciledPaths int64 `json:"stenciled_paths"`
	// BrokenGlyphs counts the colour glyphs drawn as plain outlines because their
	// data is damaged, cyclic or past a limit.
	BrokenGlyphs int64 `json:"broken_glyphs"`
	// PendingImages counts the images in view that are not yet drawn in full detail.
	PendingImages int64 `json:"pending_images"`
	// InlineLayouts counts the text blocks that came into view unprepared and
	// were laid out within Render.
	InlineLayouts int64 `json:"inline_layouts"`

	Caches Caches `json:"caches"`
}

// Times splits the duration of Render by stage.
type Times struct {
	// Diff finds what changed, and lays out unprepared text.
	Diff time.Duration `json:"diff"`
	// Upload moves images to the back end, and decodes them if there are no workers.
	Upload time.Duration `json:"upload"`
	// Compile turns pictures into instances, rasterising what the atlases lack.
	Compile time.Duration `json:"compile"`
	// Execute draws on the CPU, or encodes and submits for the GPU.
	Execute time.Duration `json:"execute"`
	// Present hands the frame to a window, which may wait for the display.
	Present time.Duration `json:"present"`
	Total   time.Duration `json:"total"`
}

// Causes counts compiled pictures by why no earlier run could be used.
type Causes struct {
	// Picture: the node's picture or the way it is drawn was new.
	Picture int64 `json:"picture"`
	// Transform: its scale, rotation or skew on the device changed.
	Transform int64 `json:"transform"`
	// Phase: it moved by a fraction of a pixel.
	Phase int64 `json:"phase"`
	// View: a part that had been culled came into view.
	View int64 `json:"view"`
	// Atlas: an atlas page that it used was reused.
	Atlas int64 `json:"atlas"`
	// Evicted: its run was dropped to keep within the budget.
	Evicted int64 `json:"evicted"`
}

// Total returns the number of pictures compiled.
func (c Causes) Total() int64 {
	return c.Picture + c.Transform + c.Phase + c.View + c.Atlas + c.Evicted
}

// Caches holds the state of each of a compositor's caches after a frame.
type Caches struct {
	GlyphAtlas Cache `json:"glyph_atlas"`
	// ColorAtlas holds flattened colour glyphs, and ColorPictures their drawings.
	ColorAtlas    Cache `json:"color_atlas"`
	ColorPictures Cache `json:"color_pictures"`
	PathAtlas     Cache `json:"path_atlas"`
	CompiledPaths Cache `json:"compiled_paths"`
	Runs          Cache `json:"runs"`
	Layers        Cache `json:"layers"`
	// Images holds the pixels of images that are ready to be drawn.
	Images Cache `json:"images"`
	// Documents holds the static pictures that are compiled for the GPU.
	Documents Cache `json:"documents"`
}

// A Cache holds the present size of a cache, and its counts since it was made.
type Cache struct {
	Bytes     int64 `json:"bytes"`
	Budget    int64 `json:"budget"`
	Entries   int64 `json:"entries"`
	Hits      int64 `json:"hits"`
	Misses    int64 `json:"misses"`
	Evictions int64 `json:"evictions"`
	// Generation counts the times that an atlas page was emptied for reuse.
	Generation int64 `json:"generation"`
}
