//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func convertAsm(f *factors, dst, luma, cb, cr *byte, n int)
// The vector version of ycbcrMatrix.convertScalar, for a positive multiple of 16 pixels.
TEXT ·convertAsm(SB), NOSPLIT, $0-48
	MOVQ f+0(FP), AX
	MOVQ dst+8(FP), DI
	MOVQ luma+16(FP), SI
	MOVQ cb+24(FP), BX
	MOVQ cr+32(FP), DX
	MOVQ n+40(FP), CX

	VPBROADCASTW factors_black(AX), Y6
	VPBROADCASTW factors_y(AX), Y7
	VPBROADCASTW factors_crRed(AX), Y8
	VPBROADCASTW factors_cbGreen(AX), Y9
	VPBROADCASTW factors_crGreen(AX), Y10
	VPBROADCASTW factors_cbBlue(AX), Y11
	VPCMPEQW     Y12, Y12, Y12
	VPSRLW       $15, Y12, Y13
	VPSRLW       $8, Y12, Y12  // 255
	VPSLLW       $7, Y13, Y14  // 128
	VPSLLW       $4, Y13, Y13  // 16, a half
	XORQ         AX, AX

loop:
	VPMOVZXBW (SI)(AX*1), Y0
	VPMOVZXBW (BX)(AX*1), Y1
	VPMOVZXBW (DX)(AX*1), Y2
	VPSUBW    Y6, Y0, Y0
	VPSUBW    Y14, Y1, Y1
	VPSUBW    Y14, Y2, Y2
	VPSLLW    $7, Y0, Y0
	VPSLLW    $7, Y1, Y1
	VPSLLW    $7, Y2, Y2

	VPMULHRSW Y7, Y0, Y0
	VPMULHRSW Y8, Y2, Y3
	VPMULHRSW Y9, Y1, Y4
	VPMULHRSW Y10, Y2, Y2
	VPMULHRSW Y11, Y1, Y5
	VPADDW    Y13, Y0, Y0
	VPADDW    Y2, Y4, Y4
	VPADDW    Y0, Y3, Y3
	VPADDW    Y0, Y4, Y4
	VPADDW    Y0, Y5, Y5
	VPSRAW    $5, Y3, Y3 // red
	VPSRAW    $5, Y4, Y4 // green
	VPSRAW    $5, Y5, Y5 // blue

	VPACKUSWB  Y5, Y3, Y0  // red, blue
	VPACKUSWB  Y12, Y4, Y1 // green, alpha
	VPUNPCKLBW Y1, Y0, Y2
	VPUNPCKHBW Y1, Y0, Y3
	VPUNPCKLWD Y3, Y2, Y0  // pixels 0-3 and 8-11
	VPUNPCKHWD Y3, Y2, Y1  // pixels 4-7 and 12-15
	VPERM2I128 $0x20, Y1, Y0, Y2
	VPERM2I128 $0x31, Y1, Y0, Y3
	VMOVDQU    Y2, (DI)(AX*4)
	VMOVDQU    Y3, 32(DI)(AX*4)

	ADDQ $16, AX
	CMPQ AX, CX
	JB   loop
	VZEROUPPER
	RET
