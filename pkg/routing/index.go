package routing

import (
	"maps"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/fdegym/fdegym/pkg/routing/internal/prose"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// How far a term points to a topic, by where the topic has it. Several places add up, towards 1.
const (
	inAbout   = 0.9
	inExample = 0.65
	inReply   = 0.45
	inBlurb   = 0.3
	// asSynonym scales that for a term of like meaning, and asBorrowed for a term from another
	// person's topic on the same subject.
	asSynonym  = 0.7
	asBorrowed = 0.8
	// keywordStrength is how far a term must point to a topic to be one of its keywords.
	keywordStrength = 0.6
	// perSubject is how fast a term loses its rarity with each further subject that has it.
	perSubject = 0.2
)

// index is the vocabulary of a cast's topics.
type index struct {
	profiles []profile
	// rarity is 1 for a term of one subject, and less for a term that many share.
	rarity map[string]float64
}

// profile says how far each term points to a topic, from 0 to 1.
type profile struct {
	person string
	topic  *scenario.Topic
	terms  prose.Terms
}

// indexes spares reading a cast anew for each message. New fails only for a size below 1.
var indexes, _ = lru.New[*scenario.Cast, *index](64)

func indexOf(cast *scenario.Cast) *index {
	x, kept := indexes.Get(cast)
	if !kept {
		x = newIndex(cast)
		indexes.Add(cast, x)
	}
	return x
}

func newIndex(cast *scenario.Cast) *index {
	var alone []profile
	for _, person := range cast.People {
		for i := range person.Topics {
			alone = append(alone, profile{person.ID, &person.Topics[i], vocabulary(&person, &person.Topics[i])})
		}
	}
	x, subjects := &index{rarity: map[string]float64{}}, map[string]float64{}
	for _, p := range alone {
		p.terms = maps.Clone(p.terms)
		// Several people often share a subject, which makes its terms no less rare.
		copies := 1.0
		for _, other := range alone {
			if other.person != p.person && sameSubject(p.topic, other.topic) {
				p.terms.Add(other.terms, asBorrowed)
				copies++
			}
		}
		for term, strength := range p.terms {
			subjects[term] += strength / copies
		}
		x.profiles = append(x.profiles, p)
	}
	for term, count := range subjects {
		x.rarity[term] = 1 / (1 + perSubject*max(count-1, 0))
	}
	return x
}

func sameSubject(a, b *scenario.Topic) bool {
	return a.ID == b.ID || a.About != "" && a.About == b.About ||
		slices.ContainsFunc(a.Facts, func(fact string) bool { return slices.Contains(b.Facts, fact) })
}

func vocabulary(person *scenario.Person, topic *scenario.Topic) prose.Terms {
	terms := prose.Terms{}
	learn := func(strength float64, texts ...string) {
		words := prose.Words(strings.Join(texts, " "))
		found := prose.Phrases(words)
		for term := range prose.TermsOf(words) {
			found[term], found[prose.Root(term)] = 1, 1
		}
		for term := range found {
			terms[term] += (1 - terms[term]) * strength
		}
	}
	learn(inAbout, topic.ID, topic.About)
	for _, example := range topic.Examples {
		learn(inExample, example)
	}
	// A request for confirmation uses the words of the answer.
	learn(inReply, append([]string{topic.Answer, topic.GateMiss, topic.RequiresHint}, topic.Stall...)...)
	learn(inBlurb, person.Role, person.Blurb)
	for term, strength := range maps.Clone(terms) {
		for _, synonym := range prose.Synonyms(term) {
			terms[synonym] = max(terms[synonym], strength*asSynonym)
		}
	}
	return terms
}
