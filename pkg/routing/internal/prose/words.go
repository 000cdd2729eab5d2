// Package prose takes English and Chinese text apart into sentences, words and terms.
package prose

import (
	_ "embed" // the word lists
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

var (
	// grammar.txt lists the words that only hold a sentence together.
	//go:embed grammar.txt
	grammarList string
	// vague.txt lists words that are common in questions on any subject.
	//go:embed vague.txt
	vagueList string
	// smalltalk.txt lists words of life around the office.
	//go:embed smalltalk.txt
	smallTalkList string
	// Each line of synonyms.txt lists everyday words of like meaning.
	//go:embed synonyms.txt
	synonymList string

	grammar   = setOf(grammarList, func(word string) string { return word })
	vague     = setOf(vagueList, stem)
	smallTalk = setOf(smallTalkList, stem)
	synonyms  = readSynonyms()
)

// How much a term says, where an ordinary word says 1. Chinese has no spaces, so it is read as
// characters and overlapping pairs of them; a word of two characters adds up to 1.
const (
	vagueWeight   = 0.3
	numberWeight  = 0.3
	hanPairWeight = 0.6
	hanCharWeight = 0.2
	// TellingWeight is the least weight of a term that can name a subject.
	TellingWeight = hanPairWeight
)

// Terms maps stems, or Chinese characters and pairs of them, to how much each says.
type Terms map[string]float64

// Add takes in the other's terms, each times a factor. Repeating a term adds nothing.
func (t Terms) Add(other Terms, factor float64) {
	for term, weight := range other {
		t[term] = max(t[term], weight*factor)
	}
}

// Word is a word, a number, an identifier, or the Chinese between two grammar words.
type Word struct {
	// Text is in lower case.
	Text string
	// Terms is empty for a grammar word.
	Terms Terms
	// Number and Capital say that it was written with a digit, or a capital letter, first.
	Number, Capital bool
}

// Telling reports whether the word says something of a text's subject.
func (w Word) Telling() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(w.Terms)), func(weight float64) bool { return weight >= TellingWeight })
}

var token = regexp.MustCompile(`\p{Han}+|\d+(?:[.,:/-]\d+)*|[^\P{L}\p{Han}](?:[^\P{L}\p{Han}]|[\d_])*`)

// Words returns the words of a text, in order.
func Words(text string) []Word {
	var words []Word
	for _, written := range token.FindAllString(norm.NFKC.String(text), -1) {
		first, _ := utf8.DecodeRuneInString(written)
		word := Word{Text: strings.ToLower(written), Terms: Terms{}, Number: unicode.IsDigit(first), Capital: unicode.IsUpper(first)}
		switch {
		case unicode.Is(unicode.Han, first):
			words = append(words, chineseWords([]rune(written))...)
			continue
		case word.Number:
			word.Terms[word.Text] = numberWeight
		default:
			for part := range strings.SplitSeq(word.Text, "_") {
				if term := stem(part); part != "" && !grammar[part] {
					word.Terms[term] = weightOf(term)
				}
			}
		}
		words = append(words, word)
	}
	return words
}

func chineseWords(chars []rune) (words []Word) {
	const longestListed = 3
	var pending []rune
	flush := func() {
		if len(pending) > 0 {
			words, pending = append(words, chineseWord(pending)), nil
		}
	}
	for len(chars) > 0 {
		size := min(longestListed, len(chars))
		for size > 0 && !grammar[string(chars[:size])] && !vague[string(chars[:size])] {
			size--
		}
		if size == 0 {
			pending, chars = append(pending, chars[0]), chars[1:]
			continue
		}
		flush()
		listed := Word{Text: string(chars[:size])}
		if vague[listed.Text] {
			listed.Terms = Terms{listed.Text: vagueWeight}
		}
		words, chars = append(words, listed), chars[size:]
	}
	flush()
	return words
}

func chineseWord(chars []rune) Word {
	word := Word{Text: string(chars), Terms: Terms{}}
	for i := range chars {
		word.Terms[string(chars[i])] = hanCharWeight
		if i > 0 {
			word.Terms[string(chars[i-1:i+1])] = hanPairWeight
		}
	}
	return word
}

// TermsOf returns the terms of all the words.
func TermsOf(words []Word) Terms {
	terms := Terms{}
	for _, word := range words {
		terms.Add(word.Terms, 1)
	}
	return terms
}

// Phrases returns each two neighbouring words as one term, which is that of the two written together.
func Phrases(words []Word) Terms {
	phrases := Terms{}
	for i := 1; i < len(words); i++ {
		if len(words[i-1].Terms) > 0 && len(words[i].Terms) > 0 {
			phrases[stem(words[i-1].Text+words[i].Text)] = 1
		}
	}
	return phrases
}

// Synonyms returns the terms of like meaning.
func Synonyms(term string) []string { return synonyms[term] }

// SmallTalk reports whether a term is of life around the office.
func SmallTalk(term string) bool { return smallTalk[term] }

// Root is what a long term shares with its relatives that stemming leaves apart, such as
// "contractual" and "contract", or "undelivered" and "delivery". Any other term is its own.
func Root(term string) string {
	const letters = 6
	if root := strings.TrimPrefix(term, "un"); len(root) >= letters && root[0] >= 'a' && root[0] <= 'z' {
		return root[:letters] + "-"
	}
	return term
}

func stem(word string) string { return english.Stem(word, true) }

func weightOf(term string) float64 {
	if vague[term] {
		return vagueWeight
	}
	return 1
}

func setOf(list string, key func(string) string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[key(word)] = true
	}
	return set
}

func readSynonyms() map[string][]string {
	alike := map[string][]string{}
	for line := range strings.Lines(synonymList) {
		group := slices.Collect(maps.Keys(setOf(line, stem)))
		for _, term := range group {
			alike[term] = append(alike[term], group...)
		}
	}
	return alike
}
