package routing

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"

	"github.com/fdegym/fdegym/pkg/scenario"
)

var word = regexp.MustCompile(`\p{Han}|[\pL\pN]+`)

// offlineTopics takes the triggers' word, or failing that, the topic that shares most words.
func offlineTopics(q Question) []*scenario.Topic {
	words := word.FindAllString(strings.ToLower(q.Text), -1)
	asked := stems(q.Text)
	if len(words) >= 8 && len(asked)*10 > len(words)*9 {
		return nil
	}
	if topics := triggered(q); len(topics) > 0 {
		return topics
	}
	var best []*scenario.Topic
	most := 1
	for i := range q.Person.Topics {
		topic := &q.Person.Topics[i]
		known := stems(topic.About + " " + strings.Join(topic.Examples, " "))
		shared := len(slices.DeleteFunc(slices.Clone(asked), func(stem string) bool { return !slices.Contains(known, stem) }))
		if shared > most && shared*3 >= len(asked) {
			best, most = []*scenario.Topic{topic}, shared
		}
	}
	return best
}

func stems(text string) []string {
	var found []string
	for _, w := range word.FindAllString(strings.ToLower(text), -1) {
		if !english.IsStopWord(w) {
			found = append(found, english.Stem(w, false))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}
