package cache

// MaxPackedSide is the largest width or height that a [ShelfPacker] takes.
const MaxPackedSide = 256

// Shelves come in classes of height. The first fineClassCount classes are fineStep
// apart, which wastes little on glyphs; the rest are coarseStep apart, so that a page
// has few half-filled shelves.
const (
	fineStep, fineClassCount = 4, 8
	coarseStep               = 4 * fineStep
	fineLimit                = fineStep * fineClassCount
	// ShelfClassCount is the number of classes.
	ShelfClassCount = fineClassCount + (MaxPackedSide-fineLimit)/coarseStep
)

// A ShelfPacker allocates rectangles on one square page, in rows of about equal
// height. Rectangles are not freed singly. The zero value is an empty page.
type ShelfPacker struct {
	// usedHeight is the first row that no shelf holds.
	usedHeight int
	// shelves holds the open shelf of each class.
	shelves [ShelfClassCount]shelf
}

type shelf struct {
	// x is where the free space starts, and bottom is 0 if no shelf is open.
	x, bottom int16
}

// ShelfClass returns the class of a rectangle of the given height, and the height of its shelves.
func ShelfClass(height int) (class, shelfHeight int) {
	if height <= fineLimit {
		class = max(height-1, 0) / fineStep
		return class, (class + 1) * fineStep
	}
	class = (height - fineLimit - 1) / coarseStep
	return fineClassCount + class, fineLimit + (class+1)*coarseStep
}

// Allocate returns the top left corner of a free rectangle of width×height on a page of
// pageSide×pageSide, or false if there is none. y is even, and so is x while all widths are.
func (p *ShelfPacker) Allocate(width, height, pageSide int) (x, y int, ok bool) {
	class, shelfHeight := ShelfClass(height)
	s := &p.shelves[class]
	if s.bottom == 0 || int(s.x)+width > pageSide {
		if p.usedHeight+shelfHeight > pageSide {
			return 0, 0, false
		}
		p.usedHeight += shelfHeight
		*s = shelf{bottom: int16(p.usedHeight)}
	}
	x = int(s.x)
	s.x += int16(width)
	return x, int(s.bottom) - shelfHeight, true
}

// UsedHeight returns the number of rows that shelves occupy. It is 0 for an empty page.
func (p *ShelfPacker) UsedHeight() int { return p.usedHeight }
