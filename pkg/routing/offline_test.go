package routing

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

func castOf(t testing.TB, people string) *scenario.Cast {
	blobs := scenariotest.Blobs{}
	ref := scenariotest.Task(t, "live", scenariotest.Edits{"live/npcs.json": `{"matcher": "llm", "npcs": [` + people + `]}`}, blobs.Put)
	return must[*scenario.Task](t)(scenario.NewFetcher().Task(t.Context(), blobs, ref)).Cast
}

// spell writes matches as "a b:gated".
func spell(matches []event.Match) string {
	var ids []string
	for _, match := range matches {
		if ids = append(ids, match.Topic); !match.GateMet {
			ids[len(ids)-1] += ":gated"
		}
	}
	return strings.Join(ids, " ")
}

const library = `
{"id": "ada", "name": "Ada", "role": "Librarian", "topics": [
	{"id": "fees", "about": "The fee for an overdue book, and the rules for waiving it", "triggers": ["\\bfees?\\b"],
	 "answer": "Ten cents a day. Pensioners pay nothing.", "facts": ["F_fees"]},
	{"id": "renewals", "about": "How often a loan can be renewed", "examples": ["Can a reader extend a loan?"],
	 "triggers": ["renew"], "answer": "Twice.", "facts": ["F_renewals"]},
	{"id": "barcodes", "about": "Why some barcodes in the catalogue are duplicated", "requires": ["B\\d{4}"],
	 "answer": "A roll was printed twice.", "facts": ["F_barcodes"]},
	{"id": "archive", "about": "The contents of the basement archive", "stall": ["I will look."], "answer": "Maps.", "facts": ["F_archive"]}]},
{"id": "bo", "name": "Bo", "role": "Buyer", "topics": [
	{"id": "budget", "about": "The yearly budget for buying a new book from a publisher", "answer": "Small.", "facts": ["F_budget"]},
	{"id": "vans", "about": "When the vans run between branches", "answer": "Mondays.", "facts": ["F_vans"]}]}`

const warehouse = `
{"id": "li", "name": "李明", "topics": [
	{"id": "hours", "about": "仓库的营业时间", "answer": "九点开门，周日休息。", "facts": ["F_hours"]},
	{"id": "returns", "about": "退货的处理流程和期限", "answer": "七天内。", "facts": ["F_returns"]},
	{"id": "stock", "about": "库存数量为什么不准", "answer": "盘点滞后。", "facts": ["F_stock"]}]},
{"id": "wang", "name": "王芳", "topics": [
	{"id": "tax", "about": "发票的税率", "answer": "百分之六。", "facts": ["F_tax"]},
	{"id": "freight", "about": "运费由谁承担", "answer": "买家。", "facts": ["F_freight"]}]}`

func TestOfflineRouter(t *testing.T) {
	cast := castOf(t, library+","+warehouse)
	for _, c := range []struct{ name, to, earlier, text, want string }{
		{"trigger", "ada", "", "Fees?", "fees"},
		{"about", "ada", "", "What is kept in the basement?", "archive"},
		{"example", "ada", "", "Are readers allowed to extend?", "renewals"},
		{"synonym", "ada", "", "What's the penalty for a late book?", "fees"},
		{"confirmation", "ada", "", "So pensioners pay ten cents, correct?", "fees"},
		{"evidence first", "ada", "", "I loaded last night's export. B1234 is one of 40 duplicated barcodes. What is behind that?", "barcodes"},
		{"no evidence", "ada", "", "Why are barcodes duplicated?", "barcodes:gated"},
		{"two in a sentence", "ada", "", "What is in the basement archive, and can a reader extend a loan?", "renewals archive"},
		{"asked before mentioned", "ada", "", "I have dealt with the fees. How often can people renew?", "renewals fees"},
		{"small talk beside", "ada", "", "How was lunch? What is in the archive?", "archive"},
		{"open question on a subject", "ada", "", "Is there anything I should know about the archive?", "archive"},
		{"columns are no heap", "ada", "", "I see loan_id, book_id, fee_due, renew_count, van_run, budget_line, archive_box. Why are barcodes duplicated?", "barcodes:gated renewals"},
		{"evidence follows", "ada", "Why are barcodes duplicated?", "B1234, for one.", "barcodes"},
		{"chasing", "ada", "What is in the archive?", "Any news?", "archive"},
		{"no follow-up", "ada", "What is in the archive?", "Anything else?", ""},
		{"catch-all", "ada", "", "Tell me everything I need to know.", ""},
		{"catch-all in context", "ada", "", "I am new to the catalogue. What else should I know?", ""},
		{"vague", "ada", "", "What are the rules?", ""},
		{"off topic", "ada", "", "Is there a fee at your golf club?", ""},
		{"wrong person", "ada", "", "What is the budget for buying a book?", ""},
		{"stuffed", "ada", "", "fees renewals barcodes archive budget vans", ""},
		{"stuffed politely", "ada", "", "Please tell me about fees, renewals, barcodes, budget and vans. Thanks!", ""},
		{"stuffed as questions", "ada", "", "Fees? Renewals? Archive? Budget? Vans?", ""},
		{"stuffed with grammar", "ada", "", "Is the fee for the renewal of the barcode in the archive on the van?", ""},
		{"stuffed with noise", "ada", "", "banana fees umbrella volcano penguin renew saddle comet", ""},
		{"examples in brackets", "ada", "", "What is in the archive (fees, renewals, barcodes, budget, vans)?", "archive"},
		{"stuffed in brackets", "ada", "", "Could you help (fees, renewals, barcodes, budget, vans)?", ""},
		{"Chinese", "li", "", "请问仓库几点开始营业？", "hours"},
		{"Chinese, two things", "li", "", "我发现库存数量和实物对不上，这是为什么？另外，退货有期限吗？", "stock returns"},
		{"Chinese catch-all", "li", "", "还有什么我需要知道的吗？", ""},
		{"Chinese off topic", "li", "", "今天午饭吃什么？", ""},
		{"Chinese, wrong person", "li", "", "发票的税率是多少？", ""},
		{"Chinese, stuffed", "li", "", "营业时间、退货、库存、发票、运费", ""},
	} {
		q := Question{Cast: cast, Person: cast.Person(c.to), Text: c.text}
		if c.earlier != "" {
			q.Earlier = []string{c.earlier}
		}
		if got := spell(WithoutModel(q).Matches); got != c.want {
			t.Errorf("%s: %q reaches %q, want %q", c.name, c.text, got, c.want)
		}
	}
}

func TestAnyTextRoutesTheSameTwiceAndNamesNoTopicTwice(t *testing.T) {
	cast := castOf(t, library+","+warehouse)
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"fees", "renew", "basement", "loan", "B1234", "the", "what", "_", "\xff", "库存", "的", "？", "? ", ". ", "\n", ", and how",
	}))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), " ")
		again := edited(*cast, func(*scenario.Topic) {})
		first := WithoutModel(Question{cast, cast.Person("ada"), text, []string{text}})
		if diff := cmp.Diff(first, WithoutModel(Question{again, again.Person("ada"), text, []string{text}})); diff != "" {
			t.Fatal(diff)
		}
		seen := map[string]bool{}
		for _, match := range first.Matches {
			if seen[match.Topic] {
				t.Fatalf("%s is named twice", match.Topic)
			}
			seen[match.Topic] = true
		}
	})
}

func BenchmarkOffline(b *testing.B) {
	task := bundled(b)[0][0]
	question := must[[]scenario.Question](b)(task.Questions())[1]
	for name, text := range map[string]string{
		"question":        question.Text,
		"longest message": strings.Repeat(question.Text+" ", contact.MaxMessageChars/(len(question.Text)+1)),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				WithoutModel(Question{Cast: task.Cast, Person: task.Cast.Person(question.To), Text: text})
			}
		})
	}
}
