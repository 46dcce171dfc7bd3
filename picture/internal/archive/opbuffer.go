package archive

// An opBuffer decodes one op after another into the same memory. New records would
// outweigh the shapes that are made from them, and the collector leaves garbage
// until it is as large as all that is live.
type opBuffer struct {
	opRecord
	// These hide the pointers of the record to its larger shapes.
	Box    optional[boxRecord]    `cbor:"box"`
	Shadow optional[shadowRecord] `cbor:"shadow"`
	Group  optional[groupRecord]  `cbor:"group"`
}

// reset empties b, and keeps the room that its numbers took.
func (b *opBuffer) reset() {
	box, shadow := &b.Box.value, &b.Shadow.value
	b.opRecord = opRecord{Transform: b.Transform[:0]}
	b.Box = optional[boxRecord]{value: boxRecord{Rect: box.Rect[:0], Radii: box.Radii[:0], Border: box.Border[:0]}}
	b.Shadow = optional[shadowRecord]{value: shadowRecord{Rect: shadow.Rect[:0], Radii: shadow.Radii[:0], Offset: shadow.Offset[:0]}}
	b.Group = optional[groupRecord]{}
}

// decoded returns the record, which is valid until reset.
func (b *opBuffer) decoded() *opRecord {
	r := &b.opRecord
	r.Box, r.Shadow, r.Group = b.Box.pointer(), b.Shadow.pointer(), b.Group.pointer()
	return r
}

// An optional is a value that knows whether its key was there.
type optional[T any] struct {
	value   T
	present bool
}

// UnmarshalCBOR implements cbor.Unmarshaler.
func (o *optional[T]) UnmarshalCBOR(data []byte) error {
	o.present = true
	return decoding.Unmarshal(data, &o.value)
}

func (o *optional[T]) pointer() *T {
	if !o.present {
		return nil
	}
	return &o.value
}
