//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these. They take the numbers of vector registers, the
// result first.
#define USUBL_8H(d, n, m) WORD $(0x2e202000 | m<<16 | n<<5 | d)
#define SQRDMULH_8H(d, n, m) WORD $(0x6e60b400 | m<<16 | n<<5 | d)
#define SQRSHRUN_8B(d, n, by) WORD $(0x2f088c00 | (8-by)<<16 | n<<5 | d)

#define FACTOR(name, v) MOVH name(R0), R6; VDUP R6, v

// func convertAsm(f *factors, dst, luma, cb, cr *byte, n int)
// The vector version of ycbcrMatrix.convertScalar, for a positive multiple of 8 pixels.
TEXT ·convertAsm(SB), NOSPLIT, $0-48
	MOVD f+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD luma+16(FP), R2
	MOVD cb+24(FP), R3
	MOVD cr+32(FP), R4
	MOVD n+40(FP), R5

	FACTOR(factors_black, V16.B8)
	FACTOR(factors_y, V17.H8)
	FACTOR(factors_crRed, V18.H8)
	FACTOR(factors_cbGreen, V19.H8)
	FACTOR(factors_crGreen, V20.H8)
	FACTOR(factors_cbBlue, V21.H8)
	VMOVI $128, V22.B8
	VMOVI $255, V27.B8 // alpha

loop:
	FMOVD.P 8(R2), F0
	FMOVD.P 8(R3), F1
	FMOVD.P 8(R4), F2
	USUBL_8H(0, 0, 16)
	USUBL_8H(1, 1, 22)
	USUBL_8H(2, 2, 22)
	VSHL    $7, V0.H8, V0.H8
	VSHL    $7, V1.H8, V1.H8
	VSHL    $7, V2.H8, V2.H8

	SQRDMULH_8H(0, 0, 17)
	SQRDMULH_8H(3, 2, 18)
	SQRDMULH_8H(4, 1, 19)
	SQRDMULH_8H(2, 2, 20)
	SQRDMULH_8H(5, 1, 21)
	VADD V2.H8, V4.H8, V4.H8
	VADD V0.H8, V3.H8, V3.H8
	VADD V0.H8, V4.H8, V4.H8
	VADD V0.H8, V5.H8, V5.H8

	SQRSHRUN_8B(24, 3, 5) // red
	SQRSHRUN_8B(25, 4, 5) // green
	SQRSHRUN_8B(26, 5, 5) // blue
	VST4.P [V24.B8, V25.B8, V26.B8, V27.B8], 32(R1)

	SUBS $8, R5
	BGT  loop
	RET
