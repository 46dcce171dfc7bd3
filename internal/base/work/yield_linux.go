package work

import "syscall"

// yield offers the processor to other threads. When there are too few, that
// keeps a spinning worker from holding up the thread that it waits for.
func yield() { _, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }
