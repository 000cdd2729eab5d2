package routing

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/fdegym/fdegym/pkg/routing/internal/prose"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// The similarity at which a passage reaches a topic.
const (
	// enough holds for a passage in the cast's own words. Foreign ones add up to foreignSurcharge.
	enough, foreignSurcharge = 0.23, 0.25
	// enoughIfIdle holds for small talk, and for a catch-all that follows statements.
	enoughIfIdle = 0.8
	// enoughIfVague holds for those if they have a trigger, for a bare catch-all, and for facts
	// that are asked for with no telling word.
	enoughIfVague = 0.5
	// enoughBeside holds for a further topic, on what the others leave over, and enoughIfTied for
	// one that is about as similar as the best.
	enoughBeside, enoughIfTied = 0.5, 0.3
	// sure holds however well another person's topic fits.
	sure = 1.0
)

// The share of another topic's similarity that a topic needs.
const (
	// tieShare makes it as likely to be meant as the person's best.
	tieShare = 0.8
	// Below rivalShare of anyone's best, the question went to the wrong person. A topic with no
	// facts often exists to say just that, and gives nothing away.
	rivalShare, rivalShareWithoutFacts = 0.7, 0.3
)

// offlineTopics returns the topics that a message asks about, the most direct first.
func offlineTopics(q Question) []*scenario.Topic {
	x := indexOf(q.Cast)
	sentences := x.honestSentences(q.Text)
	if topics := x.topicsIn(sentences, q.Person); len(topics) > 0 || len(sentences) == 0 || len(q.Earlier) == 0 {
		return topics
	}
	last := x.honestSentences(q.Earlier[len(q.Earlier)-1])
	return slices.DeleteFunc(x.topicsIn(last, q.Person), func(topic *scenario.Topic) bool { return !followsUp(q.Text, topic) })
}

var chasing = regexp.MustCompile(`(?i)\b(any (news|updates?|luck|progress|word)|follow(ing)?[ -]up|checking (in|back)|(ready|it|them) (yet|now))\b|进展|消息|好了|到了`)

// followsUp reports whether a message that names no topic goes on with one: it brings the evidence
// for its gate, or chases an answer that was put off.
func followsUp(text string, topic *scenario.Topic) bool {
	return topic.Requires.FoundIn(text) || len(topic.Stall) > 0 && chasing.MatchString(text)
}

func (x *index) topicsIn(sentences []prose.Sentence, person *scenario.Person) []*scenario.Topic {
	m := readMessage(sentences)
	own := slices.DeleteFunc(slices.Clone(x.profiles), func(p profile) bool { return p.person != person.ID })
	whole, asked := x.weigh(m.whole.asked, m.whole.stated), x.weigh(m.whole.asked, nil)
	idle := m.whole.catchAll || whole.chats

	// Triggers are sought in two texts, not in each sentence, because one search may take a second.
	var found []profile
	directness := map[*scenario.Topic]float64{}
	for _, p := range own {
		directness[p.topic] = whole.similarity(p) + asked.similarity(p)
		if (!idle || whole.similarity(p) >= enoughIfVague) && p.topic.Triggers.FoundIn(m.text) {
			found = append(found, p)
			if directness[p.topic] += enough; p.topic.Triggers.FoundIn(m.askedText) {
				directness[p.topic] += sure
			}
		}
	}
	for _, r := range m.readings {
		found = append(found, x.similarTo(r, own, found)...)
	}

	var topics []*scenario.Topic
	for _, p := range found {
		topics = append(topics, p.topic)
	}
	slices.SortStableFunc(topics, func(a, b *scenario.Topic) int { return cmp.Compare(directness[b], directness[a]) })
	return topics
}

// similarTo returns those of a person's topics that a reading adds to the ones found so far.
func (x *index) similarTo(r reading, own, found []profile) (added []profile) {
	text := x.weigh(r.asked, r.stated)
	similarity, anyones := map[*scenario.Topic]float64{}, 0.0
	for _, p := range x.profiles {
		similarity[p.topic] = text.similarity(p)
		anyones = max(anyones, similarity[p.topic])
	}
	ranked := slices.SortedStableFunc(slices.Values(own), func(a, b profile) int { return cmp.Compare(similarity[b.topic], similarity[a.topic]) })
	for _, p := range ranked {
		if similarity[p.topic] < needed(r, text, p.topic, anyones) {
			continue
		}
		// A topic that is found already leaves itself nothing over.
		tied := similarity[p.topic] >= tieShare*similarity[ranked[0].topic] && (len(found) == 0 || text.similarity(p, found...) >= enoughIfTied)
		// An exclusive topic would displace a better one, so a tie is not enough for it.
		if tied && (!p.topic.Exclusive || len(added) == 0) || text.similarity(p, slices.Concat(found, added)...) >= enoughBeside {
			added = append(added, p)
		}
	}
	return added
}

// needed is the similarity at which a reading reaches a topic, given the best of anyone's topics.
func needed(r reading, text passage, topic *scenario.Topic, anyones float64) float64 {
	least, share := enough+foreignSurcharge*text.foreignShare(), rivalShare
	switch {
	case text.chats, r.catchAll && len(r.stated) > 0:
		least = enoughIfIdle
	case r.catchAll, text.vague && len(topic.Facts) > 0:
		least = enoughIfVague
	}
	if len(topic.Facts) == 0 {
		share = rivalShareWithoutFacts
	}
	return max(least, min(share*anyones, sure))
}
