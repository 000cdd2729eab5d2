package score

// Batch scores the same records under many weights. Most contacts are like many others, so it prices
// each distinct one once. The zero value is empty. It is not safe for concurrent use.
type Batch struct {
	records  []batched
	distinct []placed
	numbers  map[placed]int32
	// contacts has, for each record in turn, the numbers of its contacts in distinct.
	contacts []int32
	prices   []Fixed
}

type placed struct {
	scenario string
	contact  Contact
}

type batched struct {
	*Record
	measured float64
	incident bool
	contacts int
}

// Add appends a record, which must not change afterwards.
func (b *Batch) Add(r *Record) {
	if b.numbers == nil {
		b.numbers = map[placed]int32{}
	}
	for _, contact := range r.Contacts {
		key := placed{r.Scenario, contact}
		if _, seen := b.numbers[key]; !seen {
			b.numbers[key], b.distinct = int32(len(b.distinct)), append(b.distinct, key)
		}
		b.contacts = append(b.contacts, b.numbers[key])
	}
	b.records = append(b.records, batched{r, Uplift(r.KPI, r.Baseline, r.Reference), r.Incident, len(r.Contacts)})
}

// Scores appends what Score gives each record, in the order in which they were added.
func (b *Batch) Scores(scores []Score, w *Weights) []Score {
	b.prices = b.prices[:0]
	for i := range b.distinct {
		b.prices = append(b.prices, w.Price(b.distinct[i].scenario, &b.distinct[i].contact))
	}
	rest := b.contacts
	for _, r := range b.records {
		cost, known := w.modelPrice(r.Record)
		for _, number := range rest[:r.contacts] {
			cost += b.prices[number]
		}
		rest = rest[r.contacts:]
		var s Score
		if known {
			s = w.settle(r.measured, r.incident, cost)
		}
		scores = append(scores, s)
	}
	return scores
}
