//go:build (linux || darwin || windows) && !android && !ios && !nowebgpu

#include "textflag.h"

// void store(WGPUMapAsyncStatus status, WGPUStringView message, void *userdata1, void *userdata2)
TEXT store<>(SB), NOSPLIT|NOFRAME, $0
#ifdef GOOS_windows
	MOVL CX, (R8) // the message is passed by reference

#else
	MOVL DI, (CX)

#endif
	RET

DATA ·storeStatus(SB)/8, $store<>(SB)
GLOBL ·storeStatus(SB), NOPTR, $8
