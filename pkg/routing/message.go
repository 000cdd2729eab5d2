package routing

import (
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/routing/internal/prose"
)

// message is what an agent wrote, sorted into what it asks and what it states.
type message struct {
	text, askedText string
	// whole is all that it asks, among all that it states.
	whole reading
	// readings are each question alone, then each with the statement before it, then the whole.
	readings []reading
}

// reading is one way to take a message.
type reading struct {
	asked, stated []prose.Word
	// catchAll says that it asks only for whatever there is to know.
	catchAll bool
}

func readMessage(sentences []prose.Sentence) message {
	asksNothing := !slices.ContainsFunc(sentences, func(s prose.Sentence) bool { return s.Asks })
	var text, askedText strings.Builder
	var alone, inContext []reading
	var before []prose.Word
	whole := reading{catchAll: true}
	for _, s := range sentences {
		text.WriteString(s.Text)
		if !s.Asks && !asksNothing {
			whole.stated, before = append(whole.stated, s.Words...), s.Words
			continue
		}
		askedText.WriteString(s.Text)
		whole.asked, whole.catchAll = append(whole.asked, s.Words...), whole.catchAll && s.CatchAll
		alone = append(alone, reading{s.Words, nil, s.CatchAll})
		if len(before) > 0 {
			inContext, before = append(inContext, reading{s.Words, before, s.CatchAll}), nil
		}
	}
	return message{text.String(), askedText.String(), whole, slices.Concat(alone, inContext, []reading{whole})}
}
