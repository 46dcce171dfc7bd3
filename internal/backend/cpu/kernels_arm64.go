//go:build !purego

package cpu

const asmName = "neon"

var moveFastest = moveGo
