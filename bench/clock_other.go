//go:build !linux

package main

import "time"

// threadTime is measured only on Linux, where the peers run.
func threadTime() time.Duration { return 0 }
