package ximage

import (
	"bytes"
	"crypto/rand"

	"github.com/jezek/xgb/shm"
	"github.com/jezek/xgb/xproto"
	"golang.org/x/sys/unix"
)

// share tries to put n bytes of pixels in memory that the server can read.
func (b *Buffer) share(n int) bool {
	const probe = 8 // pixels
	id, err := unix.SysvShmGet(unix.IPC_PRIVATE, max(n, 4*probe), unix.IPC_CREAT|0o600)
	if err != nil {
		return false
	}
	b.pixels, err = unix.SysvShmAttach(id, 0, 0)
	// The segment goes when its last user does, however that ends. On Linux the
	// server can still attach to it.
	_, _ = unix.SysvShmCtl(id, unix.IPC_RMID, nil)
	if err != nil {
		return false
	}
	conn, depth := b.conn.Conn, b.conn.Screen.RootDepth
	b.segment = shm.Seg(b.conn.ID())
	shm.Attach(conn, b.segment, uint32(id), true)

	// A server in another container may know another segment by this number, so see
	// that it reads what we write.
	noise, want := make([]byte, 4*probe), b.pixels[:probe*b.format.size]
	_, _ = rand.Read(noise)
	b.format.convert(want, noise)
	pixmap := xproto.Drawable(b.conn.ID())
	xproto.CreatePixmap(conn, depth, xproto.Pixmap(pixmap), b.window, probe, 1)
	shm.PutImage(conn, pixmap, b.gc, probe, 1, 0, 0, probe, 1, 0, 0, depth, xproto.ImageFormatZPixmap, 0, b.segment, 0)
	got, err := xproto.GetImage(conn, xproto.ImageFormatZPixmap, pixmap, 0, 0, probe, 1, 1<<depth-1).Reply()
	xproto.FreePixmap(conn, xproto.Pixmap(pixmap))
	if err != nil || !bytes.HasPrefix(got.Data, want) {
		b.unshare()
		return false
	}
	return true
}

func (b *Buffer) unshare() {
	shm.Detach(b.conn.Conn, b.segment)
	_ = unix.SysvShmDetach(b.pixels) // it is attached
	b.segment, b.pixels = 0, nil
}
