package pages

var japaneseFont, emojiFont []byte
