//go:build (linux || darwin || windows) && !android && !ios && !nowebgpu

#include "textflag.h"

// void store(WGPUMapAsyncStatus status, WGPUStringView message, void *userdata1, void *userdata2)
TEXT store<>(SB), NOSPLIT|NOFRAME, $0
	MOVW R0, (R3)
	RET

DATA ·storeStatus(SB)/8, $store<>(SB)
GLOBL ·storeStatus(SB), NOPTR, $8
