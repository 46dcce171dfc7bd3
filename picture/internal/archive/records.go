package archive

// These types are the format. A key may be added, under a new Version; none may
// be removed or given another meaning.

// A ref is the number of a record in its table, from 1. Zero is none.
type ref uint32

// A color is 0xRRGGBBAA, with straight alpha.
type color uint32

// numbers are a point, a rectangle, a transform or the like.
type numbers []float64

// The manifest comes first, and counts the records that follow, in this order.
type manifest struct {
	Blobs     uint32 `cbor:"blobs,omitempty"`
	Fonts     uint32 `cbor:"fonts,omitempty"`
	Images    uint32 `cbor:"images,omitempty"`
	Faces     uint32 `cbor:"faces,omitempty"`
	Runs      uint32 `cbor:"runs,omitempty"`
	Paths     uint32 `cbor:"paths,omitempty"`
	Pens      uint32 `cbor:"pens,omitempty"`
	Gradients uint32 `cbor:"gradients,omitempty"`
	Patterns  uint32 `cbor:"patterns,omitempty"`
	Pictures  uint32 `cbor:"pictures,omitempty"`
	// Ops is the total of those that follow each picture.
	Ops uint32 `cbor:"ops,omitempty"`
}

type fontRecord struct {
	Name  string `cbor:"name,omitempty"`
	File  ref    `cbor:"file"`
	Index uint16 `cbor:"index,omitempty"`
}

type imageRecord struct {
	// An image in memory has no source.
	Source *sourceRecord `cbor:"source,omitempty"`
	Pixels ref           `cbor:"pixels,omitempty"`
	Width  uint32        `cbor:"width,omitempty"`
	Height uint32        `cbor:"height,omitempty"`
	Error  *errorRecord  `cbor:"error,omitempty"`
}

type sourceRecord struct {
	Name        string `cbor:"name,omitempty"`
	File        ref    `cbor:"file,omitempty"`
	ColorSpace  string `cbor:"color-space,omitempty"`
	Alpha       string `cbor:"alpha,omitempty"`
	FitWidth    int32  `cbor:"fit-width,omitempty"`
	FitHeight   int32  `cbor:"fit-height,omitempty"`
	NoMips      bool   `cbor:"no-mips,omitempty"`
	Placeholder color  `cbor:"placeholder"`
	Retries     int32  `cbor:"retries,omitempty"`
}

type errorRecord struct {
	Text   string   `cbor:"text"`
	Causes []string `cbor:"causes,omitempty"`
}

type faceRecord struct {
	Font    ref     `cbor:"font"`
	Coords  []int16 `cbor:"coords,omitempty"`
	Bold    bool    `cbor:"bold,omitempty"`
	Slanted bool    `cbor:"slanted,omitempty"`
}

type runRecord struct {
	Face    ref     `cbor:"face"`
	Size    float64 `cbor:"size"`
	Origin  numbers `cbor:"origin,omitempty"`
	Glyphs  []byte  `cbor:"glyphs,omitempty"`
	Color   color   `cbor:"color,omitempty"`
	Palette uint16  `cbor:"palette,omitempty"`
}

type pathRecord struct {
	Verbs    string `cbor:"verbs,omitempty"`
	Points   []byte `cbor:"points,omitempty"`
	Points32 []byte `cbor:"points32,omitempty"`
}

type penRecord struct {
	Width      float64 `cbor:"width,omitempty"`
	Hairline   bool    `cbor:"hairline,omitempty"`
	Cap        string  `cbor:"cap,omitempty"`
	Join       string  `cbor:"join,omitempty"`
	MiterLimit float64 `cbor:"miter-limit,omitempty"`
	Dashes     numbers `cbor:"dashes,omitempty"`
	DashOffset float64 `cbor:"dash-offset,omitempty"`
}

type gradientRecord struct {
	Kind      string  `cbor:"kind,omitempty"`
	From      numbers `cbor:"from,omitempty"`
	To        numbers `cbor:"to,omitempty"`
	Start     float64 `cbor:"start,omitempty"`
	End       float64 `cbor:"end,omitempty"`
	Offsets   numbers `cbor:"offsets"`
	Colors    []color `cbor:"colors"`
	Spread    string  `cbor:"spread,omitempty"`
	Transform numbers `cbor:"transform,omitempty"`
	Straight  bool    `cbor:"straight,omitempty"`
}

type patternRecord struct {
	Image     ref         `cbor:"image"`
	Part      []int32     `cbor:"part,omitempty"`
	Cell      *cellRecord `cbor:"cell,omitempty"`
	Rect      numbers     `cbor:"rect,omitempty"`
	Fit       string      `cbor:"fit,omitempty"`
	Sampling  string      `cbor:"sampling,omitempty"`
	Spread    string      `cbor:"spread,omitempty"`
	Transform numbers     `cbor:"transform,omitempty"`
}

type cellRecord struct {
	Slices numbers `cbor:"slices,omitempty"`
	Column uint8   `cbor:"column,omitempty"`
	Row    uint8   `cbor:"row,omitempty"`
}

// A pictureRecord is followed by its ops, or else marks an earlier picture static.
type pictureRecord struct {
	Ops    uint32       `cbor:"ops,omitempty"`
	Error  *errorRecord `cbor:"error,omitempty"`
	Static ref          `cbor:"static,omitempty"`
}

// An opRecord has exactly one shape.
type opRecord struct {
	Tag    uint64        `cbor:"tag,omitempty"`
	Box    *boxRecord    `cbor:"box,omitempty"`
	Shadow *shadowRecord `cbor:"shadow,omitempty"`
	Fill   *fillRecord   `cbor:"fill,omitempty"`
	Stroke *strokeRecord `cbor:"stroke,omitempty"`
	Text   *textRecord   `cbor:"text,omitempty"`
	Group  *groupRecord  `cbor:"group,omitempty"`

	Transform numbers `cbor:"transform,omitempty"`
	Color     color   `cbor:"color,omitempty"`
	Gradient  ref     `cbor:"gradient,omitempty"`
	Pattern   ref     `cbor:"pattern,omitempty"`
}

type boxRecord struct {
	Rect   numbers `cbor:"rect,omitempty"`
	Radii  numbers `cbor:"radii,omitempty"`
	Border numbers `cbor:"border,omitempty"`
	Snap   string  `cbor:"snap,omitempty"`
}

type shadowRecord struct {
	Rect   numbers `cbor:"rect,omitempty"`
	Radii  numbers `cbor:"radii,omitempty"`
	Offset numbers `cbor:"offset,omitempty"`
	Sigma  float64 `cbor:"sigma,omitempty"`
	Spread float64 `cbor:"spread,omitempty"`
	Inset  bool    `cbor:"inset,omitempty"`
}

type fillRecord struct {
	Path    ref    `cbor:"path"`
	Aliased bool   `cbor:"aliased,omitempty"`
	Rule    string `cbor:"rule,omitempty"`
}

type strokeRecord struct {
	Path    ref  `cbor:"path"`
	Pen     ref  `cbor:"pen"`
	Aliased bool `cbor:"aliased,omitempty"`
}

type textRecord struct {
	Run    ref  `cbor:"run"`
	Vector bool `cbor:"vector,omitempty"`
}

type groupRecord struct {
	Content      ref            `cbor:"content"`
	ClipBox      *boxRecord     `cbor:"clip-box,omitempty"`
	ClipPath     *fillRecord    `cbor:"clip-path,omitempty"`
	Filters      []filterRecord `cbor:"filters,omitempty"`
	Mask         ref            `cbor:"mask,omitempty"`
	MaskMode     string         `cbor:"mask-mode,omitempty"`
	Transparency uint8          `cbor:"transparency,omitempty"`
	Blend        string         `cbor:"blend,omitempty"`
	Isolate      bool           `cbor:"isolate,omitempty"`
	Backdrop     []filterRecord `cbor:"backdrop,omitempty"`
	BackdropBox  *boxRecord     `cbor:"backdrop-box,omitempty"`
	Node         *nodeRecord    `cbor:"node,omitempty"`
}

type filterRecord struct {
	Kind   string  `cbor:"kind,omitempty"`
	Sigma  float64 `cbor:"sigma,omitempty"`
	Offset numbers `cbor:"offset,omitempty"`
	Color  color   `cbor:"color,omitempty"`
	Matrix numbers `cbor:"matrix,omitempty"`
}

type nodeRecord struct {
	Snap      bool    `cbor:"snap,omitempty"`
	Animating bool    `cbor:"animating,omitempty"`
	Scrolled  bool    `cbor:"scrolled,omitempty"`
	OnPixel   bool    `cbor:"on-pixel,omitempty"`
	Rounded   bool    `cbor:"rounded,omitempty"`
	Scale     float64 `cbor:"scale"`
}
