package toolbox

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A longer result keeps this many characters from its start and from its end.
const (
	keptHead = 7200
	keptTail = 4800
)

// clip makes a result valid UTF-8 and short enough for a model to read.
func clip(text string) string {
	text = strings.ToValidUTF8(text, string(utf8.RuneError))
	omitted := utf8.RuneCountInString(text) - keptHead - keptTail
	if omitted <= 0 {
		return text
	}
	head, tail := 0, len(text)
	for range keptHead {
		_, size := utf8.DecodeRuneInString(text[head:])
		head += size
	}
	for range keptTail {
		_, size := utf8.DecodeLastRuneInString(text[:tail])
		tail -= size
	}
	return fmt.Sprintf("%s\n[%d characters left out]\n%s", text[:head], omitted, text[tail:])
}
