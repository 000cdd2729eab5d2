package routing

import (
	"regexp"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/routing/internal/prose"
)

// A list of words is a heap of keywords when it spans many subjects. The longer it is, the fewer
// it takes. An endless one is a heap whatever it is on, unless it is an aside in a longer sentence.
// Names do not make a list endless.
const (
	shortList, shortListSubjects = 4, 4
	longList, longListSubjects   = 6, 3
	endlessList                  = 8
	// A sentence that is little but keywords is a heap too, whatever grammar is put between them.
	sentenceSubjects, sentenceKeywordShare = 5, 0.75
)

var bracketed = regexp.MustCompile(`\([^()]*\)|（[^（）]*）`)

// honestSentences returns those of a text that hold no heap. A list of examples in brackets does
// not take the question around it along.
func (x *index) honestSentences(text string) []prose.Sentence {
	all := prose.Sentences(text)
	kept := x.withoutStuffing(all)
	if len(kept) < len(all) {
		if bare := x.withoutStuffing(prose.Sentences(bracketed.ReplaceAllString(text, " "))); len(bare) > len(kept) {
			return bare
		}
	}
	return kept
}

// withoutStuffing drops the sentences that hold a heap of unrelated keywords. If heaps are most of
// what the message says, it drops all.
func (x *index) withoutStuffing(sentences []prose.Sentence) []prose.Sentence {
	stuffed, said, heaped := map[int]bool{}, 0, 0
	for _, l := range listsIn(sentences) {
		if said += len(l.words); x.isHeap(l.words, l.isAsideIn(sentences)) {
			heaped += len(l.words)
			for i := l.first; i <= l.last; i++ {
				stuffed[i] = true
			}
		}
	}
	if 3*heaped > 2*said {
		return nil
	}
	var kept []prose.Sentence
	for i, sentence := range sentences {
		if !stuffed[i] && !x.isWovenHeap(sentence.Words) {
			kept = append(kept, sentence)
		}
	}
	return kept
}

// list is words with no grammar between them, and the sentences that they run through.
type list struct {
	words       []prose.Word
	first, last int
}

func (l list) isAsideIn(sentences []prose.Sentence) bool {
	return l.first == l.last && 2*len(l.words) <= len(sentences[l.first].Words)
}

func listsIn(sentences []prose.Sentence) []list {
	var lists []list
	open := false
	for i, sentence := range sentences {
		for at, word := range sentence.Words {
			switch {
			case slices.Contains([]string{"and", "or", "和", "或"}, word.Text):
			case len(word.Terms) == 0 || word.Number: // figures make it data
				open = false
			// The first word of a sentence goes on with a list only if the last sentence was all list.
			case open && (at > 0 || len(lists[len(lists)-1].words) >= len(sentences[i-1].Words)):
				l := &lists[len(lists)-1]
				l.words, l.last = append(l.words, word), i
			default:
				lists, open = append(lists, list{[]prose.Word{word}, i, i}), true
			}
		}
	}
	return lists
}

func (x *index) isHeap(words []prose.Word, aside bool) bool {
	if words = telling(words); len(words) < shortList {
		return false
	}
	if !aside && len(slices.DeleteFunc(slices.Clone(words), func(word prose.Word) bool { return word.Capital })) >= endlessList {
		return true
	}
	subjects := x.subjectsOf(words)
	return len(subjects) >= shortListSubjects || len(words) >= longList && len(subjects) >= longListSubjects && 2*subjects[0] <= len(words)
}

func (x *index) isWovenHeap(words []prose.Word) bool {
	words = telling(words)
	subjects, keywords := x.subjectsOf(words), 0
	for _, count := range subjects {
		keywords += count
	}
	return len(subjects) >= sentenceSubjects && 3*subjects[0] <= len(words) && float64(keywords) >= sentenceKeywordShare*float64(len(words))
}

// subjectsOf gives the keywords among the words to as few topics as it can, and returns how many
// each topic took, the most first.
func (x *index) subjectsOf(words []prose.Word) (counts []int) {
	for left := words; ; {
		fewest := left
		for _, p := range x.profiles {
			if rest := slices.DeleteFunc(slices.Clone(left), p.hasKeyword); len(rest) < len(fewest) {
				fewest = rest
			}
		}
		if len(fewest) == len(left) {
			return counts
		}
		counts, left = append(counts, len(left)-len(fewest)), fewest
	}
}

func (p profile) hasKeyword(word prose.Word) bool {
	for term, weight := range word.Terms {
		if weight >= prose.TellingWeight && p.terms[term] >= keywordStrength {
			return true
		}
	}
	return false
}

// telling keeps the words that could be keywords. Names of columns are evidence, and are not.
func telling(words []prose.Word) []prose.Word {
	return slices.DeleteFunc(slices.Clone(words), func(word prose.Word) bool { return !word.Telling() || strings.Contains(word.Text, "_") })
}
