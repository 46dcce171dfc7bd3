//go:build !linux

package work

func yield() {}
