package raster

import "encoding/binary"

// A fold turns accumulated area into coverage: the magnitude is masked, and
// mirrored about mirror/2.
type fold struct{ mask, mirror int32 }

var folds = [2]fold{
	{1<<31 - 1, 1<<31 - 1}, // non-zero
	{2*full - 1, 2 * full}, // even-odd
}

func (f fold) coverage(sum int32) uint8 {
	v := max(sum, -sum) & f.mask
	v = min(v, f.mirror-v, full)
	return uint8((v<<8 - v + full/2) >> fullBits)
}

// resolveGo adds whole tiles of columns to sums in turn, writes each pixel's
// coverage to dst, and zeroes the columns.
func resolveGo(dst []byte, stride int, columns []column, sums *column, f fold) {
	for x := 0; x < len(columns); x += Tile {
		resolveTile(dst[x:], stride, (*[Tile]column)(columns[x:]), sums, f)
	}
	clear(columns)
}

// resolveTile takes a row at a time, since a browser pays for each jump.
func resolveTile(dst []byte, stride int, tile *[Tile]column, sums *column, f fold) {
	for row := range Tile {
		out, sum := (*[Tile]byte)(dst[row*stride:]), sums[row]
		if tile[0][row]|tile[1][row]|tile[2][row]|tile[3][row]|tile[4][row]|tile[5][row]|tile[6][row]|tile[7][row] == 0 {
			binary.LittleEndian.PutUint64(out[:], uint64(f.coverage(sum))*0x0101010101010101)
			continue
		}
		next := func(x int) byte {
			sum += tile[x][row]
			return f.coverage(sum)
		}
		out[0], out[1], out[2], out[3] = next(0), next(1), next(2), next(3)
		out[4], out[5], out[6], out[7] = next(4), next(5), next(6), next(7)
		sums[row] = sum
	}
}
