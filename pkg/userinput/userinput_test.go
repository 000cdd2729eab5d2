package userinput

import (
	"fmt"
	"testing"
)

func TestText(t *testing.T) {
	for raw, want := range map[string]string{
		"\xef\xbb\xbfé\r\nb\rc":   "é\nb\nc <nil>",
		"\xff\xfe\xe9\x00\n\x00":  "é\n <nil>",
		"fine\ncaf\xe9 in Latin1": " line 2 is not UTF-8 text; save the file as UTF-8",
	} {
		if text, err := Text([]byte(raw)); fmt.Sprint(text, " ", err) != want {
			t.Errorf("%q gave %q, %v", raw, text, err)
		}
	}
}

func TestNumber(t *testing.T) {
	for text, want := range map[string]string{
		"+1.5e0": "1.5 <nil>",
		"1,5":    `0 "1,5" is not a number; write a decimal point and no commas`,
		"NaN":    `0 "NaN" is not a finite number`,
	} {
		if got := fmt.Sprint(Number(text)); got != want {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestPrintableSpellsOutWhatSteersATerminal(t *testing.T) {
	if got := Printable("a\x1b[2J\u009b\u202e\r\n\tb\r"); got != `a\x1b[2J\x9b\u202e`+"\n\tb"+`\x0d` {
		t.Errorf("got %q", got)
	}
}
