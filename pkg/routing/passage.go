package routing

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/fdegym/fdegym/pkg/routing/internal/prose"
)

const (
	// asContext scales the words of the statements beside a question.
	asContext = 0.85
	// phraseBonus is what two words in a topic's own order add to the two words.
	phraseBonus = 0.5
	// brevity keeps one shared word from making a very short text a perfect match.
	brevity = 1.0
)

// passage is some text, weighed against a cast's vocabulary.
type passage struct {
	// terms are in order, so that sums come out the same each time.
	terms []weighed
	// weight is that of all its words, and foreign that of the words which nobody in the cast uses.
	weight, foreign float64
	// chats says that it has small talk in it, and vague that it has no telling word.
	chats, vague bool
}

type weighed struct {
	term   string
	weight float64
}

// weigh reads words, and with them the words around them, which count for less.
func (x *index) weigh(words, around []prose.Word) passage {
	terms, phrases := prose.TermsOf(words), prose.Phrases(words)
	text := passage{vague: !slices.ContainsFunc(slices.Concat(words, around), prose.Word.Telling)}
	for term := range terms {
		text.chats = text.chats || prose.SmallTalk(term) && !slices.ContainsFunc(x.profiles, func(p profile) bool { return p.terms[term] >= keywordStrength })
	}
	terms.Add(prose.TermsOf(around), asContext)
	phrases.Add(prose.Phrases(around), asContext)
	for _, term := range slices.Sorted(maps.Keys(terms)) {
		weight := terms[term]
		if root := prose.Root(term); x.rarity[term] == 0 && x.rarity[root] > 0 {
			term, weight = root, weight*asSynonym
		}
		weight *= cmp.Or(x.rarity[term], 1)
		if text.weight += weight; x.rarity[term] == 0 {
			text.foreign += weight
		}
		text.terms = append(text.terms, weighed{term, weight})
	}
	for _, phrase := range slices.Sorted(maps.Keys(phrases)) {
		text.terms = append(text.terms, weighed{phrase, phrases[phrase] * phraseBonus * x.rarity[phrase]})
	}
	return text
}

// similarity is the weight that a passage shares with a topic, over the root of all its weight: a
// long passage has to share more than a short one, but not in proportion. What the topics in beyond
// account for does not count as shared.
func (text passage) similarity(to profile, beyond ...profile) float64 {
	shared := 0.0
	for _, w := range text.terms {
		accounted := 0.0
		for _, other := range beyond {
			accounted = max(accounted, other.terms[w.term])
		}
		shared += w.weight * max(to.terms[w.term]-accounted, 0)
	}
	return shared / math.Sqrt(text.weight+brevity)
}

// foreignShare is how much of the passage is words that nobody in the cast uses.
func (text passage) foreignShare() float64 { return text.foreign / cmp.Or(text.weight, 1) }
