//go:build !(amd64 || arm64) || nowebgpu

package xconn

import "github.com/jezek/xgb/xproto"

// ThemeCursor returns 0 in a build that loads no library.
func (c *Conn) ThemeCursor(_, _ string, _ int) xproto.Cursor { return 0 }
