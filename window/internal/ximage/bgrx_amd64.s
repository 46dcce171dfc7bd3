//go:build !purego

#include "textflag.h"

DATA order<>+0(SB)/8, $0x8004050680000102
DATA order<>+8(SB)/8, $0x800c0d0e8008090a
GLOBL order<>(SB), RODATA|NOPTR, $16

// func toBGRXAVX2(dst, src *byte, n int)
TEXT ·toBGRXAVX2(SB), NOSPLIT, $0-24
	MOVQ           dst+0(FP), DI
	MOVQ           src+8(FP), SI
	MOVQ           n+16(FP), CX
	VBROADCASTI128 order<>(SB), Y1
	XORQ           AX, AX

loop:
	VMOVDQU (SI)(AX*1), Y0
	VPSHUFB Y1, Y0, Y0
	VMOVDQU Y0, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JB      loop
	VZEROUPPER
	RET
