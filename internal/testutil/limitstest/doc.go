// Package limitstest checks docs/limits.md: that input past each limit gets its
// stated result within a gibibyte, and that below the limits cost follows size.
package limitstest
