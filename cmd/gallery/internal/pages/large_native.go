//go:build !js

package pages

import (
	emoji "eliasnaur.com/font/noto/emoji/color"
	japanese "eliasnaur.com/font/noto/sans/jp/regular"
)

var japaneseFont, emojiFont = japanese.TTF, emoji.TTF
