//go:build !ios

package installed

import (
	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// userLanguages returns the user's languages in order of preference, or nil. A program
// that is started from the Finder has no locale in its environment.
func userLanguages() (tags []string) {
	library, err := purego.Dlopen("/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation", purego.RTLD_LAZY)
	if err != nil {
		return nil
	}
	var (
		copyLanguages func() uintptr
		getCount      func(array uintptr) int
		getValue      func(array uintptr, index int) uintptr
		getCString    func(text uintptr, buffer *byte, size int, encoding uint32) bool
		release       func(object uintptr)
	)
	purego.RegisterLibFunc(&copyLanguages, library, "CFLocaleCopyPreferredLanguages")
	purego.RegisterLibFunc(&getCount, library, "CFArrayGetCount")
	purego.RegisterLibFunc(&getValue, library, "CFArrayGetValueAtIndex")
	purego.RegisterLibFunc(&getCString, library, "CFStringGetCString")
	purego.RegisterLibFunc(&release, library, "CFRelease")
	languages := copyLanguages()
	if languages == 0 {
		return nil
	}
	defer release(languages)
	const encodingUTF8 = 0x08000100
	buffer := make([]byte, 64)
	for i := range getCount(languages) {
		if getCString(getValue(languages, i), &buffer[0], len(buffer), encodingUTF8) {
			tags = append(tags, unix.ByteSliceToString(buffer))
		}
	}
	return tags
}
