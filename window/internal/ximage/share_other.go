//go:build !linux

package ximage

func (b *Buffer) share(int) bool { return false }
func (b *Buffer) unshare()       {}
