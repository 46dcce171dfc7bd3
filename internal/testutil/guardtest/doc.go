// Package guardtest tests assembly against its twin in plain Go, on memory that
// lies between pages that cannot be touched. It is empty except on Unix.
package guardtest
