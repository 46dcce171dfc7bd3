// Package isa says which of the library's assembly the processor runs.
package isa

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// AVX2 reports whether kernels for that instruction set may be called.
var AVX2 = cpu.X86.HasAVX2

// Vectors reports whether kernels that exist for both AVX2 and NEON may be called.
var Vectors = AVX2 || runtime.GOARCH == "arm64"
