//go:build !(amd64 || arm64) || purego

package imagepix

func convertVector(*factors, []byte, []byte, []byte, []byte) int { return 0 }
