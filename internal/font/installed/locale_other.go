//go:build !windows && (!darwin || ios)

package installed

import (
	"cmp"
	"os"
	"strings"
)

// userLanguages returns the user's languages in order of preference, from the POSIX locale and gettext's LANGUAGE.
func userLanguages() []string {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"))
	tags := append([]string{locale}, strings.Split(os.Getenv("LANGUAGE"), ":")...)
	for i, tag := range tags {
		if end := strings.IndexAny(tag, ".@"); end >= 0 { // the character set and the modifier
			tags[i] = tag[:end]
		}
	}
	return tags
}
