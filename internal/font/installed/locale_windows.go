package installed

import "golang.org/x/sys/windows"

// userLanguages returns the user's display languages in order of preference, or nil.
func userLanguages() []string {
	tags, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	return tags
}
