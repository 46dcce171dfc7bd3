//go:build !amd64 || purego

package ximage

func toBGRX(dst, src []byte) { toBGRXGo(dst, src) }
