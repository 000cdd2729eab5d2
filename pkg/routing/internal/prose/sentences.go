package prose

import (
	"regexp"
	"strings"
)

// Sentence is a sentence, a line, or one of the questions that a sentence joins.
type Sentence struct {
	Text string
	// Words leaves out those that make it a catch-all, since they name no subject.
	Words []Word
	// Asks says that it is a question or a request, not a statement.
	Asks bool
	// CatchAll says that it asks for whatever there is to know.
	CatchAll bool
}

const knowledge = `rules?|facts?|details?|constraints?|requirements?|exceptions?|knowledge|traps?`

const questionWords = `what|which|who|whom|whose|when|where|why|how|whether|is|are|was|were|do|does|did|can|could|may|should|would|will|must`

var (
	// A sentence ends where the group does.
	boundary = regexp.MustCompile(`(?i)([.?!;]+["')]*\s|[。？！；\n])|([,，]\s*(?:and|also|plus|另外|还有))\s*(?:(?:` + questionWords + `)\b|\p{Han})`)
	request  = regexp.MustCompile(`(?i)[?？]|^\W*(?:\d\W+)?(?:` + questionWords + `|tell|explain|describe|give|list|send|share|walk)\b|` +
		`\b(?:please|confirm|let me know|wonder\w*|(?:I|we)(?:'d| would)? (?:need|want|like))\b|请|吗|什么|怎|哪|是否|多少|如何`)
	catchAll = regexp.MustCompile(`(?i)\b(?:(?:me|us|share|list|explain|describe|know|through) (?:everything|all|whatever)|everything (?:you|I|we|that|there|about)|` +
		`(?:anything|what|something) (?:else|more)|anything (?:\w+ )?(?:I|we) (?:should|need|ought|must|have|might|may|am|haven)|` +
		`(?:should|need to|ought to) (?:I |we )?(?:know|be aware)|all (?:of )?(?:the|your) (?:` + knowledge + `)|` +
		`gotchas?|pitfalls?|brain ?dump|(?:hidden|unwritten|undocumented) (?:` + knowledge + `)|any (?:other )?(?:tips|advice|surprises)|am I missing)\b|` +
		`所有|一切|全部|还有什么|(?:需要|应该|该)(?:知道|注意|了解)`)
)

// Sentences splits a text. Their texts, joined, are the text again.
func Sentences(text string) []Sentence {
	var sentences []Sentence
	start := 0
	add := func(end int, joinsQuestion bool) {
		part := text[start:end]
		sentences = append(sentences, Sentence{
			Text: part, Words: Words(catchAll.ReplaceAllString(part, " all ")),
			Asks: joinsQuestion || request.MatchString(strings.TrimSpace(part)), CatchAll: catchAll.MatchString(part),
		})
		start = end
	}
	for _, at := range boundary.FindAllStringSubmatchIndex(text, -1) {
		add(max(at[3], at[5]), at[5] >= 0)
	}
	if start < len(text) {
		add(len(text), false)
	}
	return sentences
}
