package stream

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
)

// fixed is a journal that was empty when the hub began, and has these numbers now.
type fixed struct {
	numbers []uint64
	text    string
	open    chan struct{}
}

func (fixed) Last(context.Context) (uint64, error) { return 0, nil }

func (j fixed) Follow(ctx context.Context, after uint64) (<-chan bus.Followed, error) {
	feed := make(chan bus.Followed)
	go func() {
		<-j.open
		for _, number := range j.numbers {
			e, _ := event.New(event.Source{Run: "r", Producer: event.Adapter}, int(number), time.Now(), event.Notice{Text: j.text})
			if number > after {
				select {
				case feed <- bus.Followed{Stored: bus.Stored{Event: e, Sequence: number}}:
				case <-ctx.Done():
				}
			}
		}
	}()
	return feed, nil
}

// connect returns readers of the first viewers, each of which lists ids and gaps up to the journal's last.
func connect(t *testing.T, j fixed, viewers int) (readers []func() string) {
	hub, err := NewHub(t.Context(), j, "n", func(event.Source) (event.Agent, bool) { return event.Agent{}, true })
	if err != nil {
		t.Fatal(err)
	}
	go hub.Run(t.Context())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = hub.Serve(r.Context(), NewSender(w), "", Filter{})
	}))
	t.Cleanup(server.Close)
	for range viewers {
		response, err := http.Get(server.URL)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = response.Body.Close() })
		readers = append(readers, func() string {
			var seen []string
			lines, id := bufio.NewScanner(response.Body), ""
			for lines.Buffer(nil, 1<<20); lines.Scan(); {
				if name, value, _ := strings.Cut(lines.Text(), ": "); name == "id" || name == "event" {
					id = strings.TrimPrefix(value, "n-")
				} else if name == "data" {
					if seen = append(seen, id); id == fmt.Sprint(j.numbers[len(j.numbers)-1]) {
						break
					}
				}
			}
			return fmt.Sprint(seen)
		})
	}
	close(j.open)
	return readers
}

func TestAStalledViewerHoldsBackNobodyAndThenMissesNothing(t *testing.T) {
	j := fixed{text: strings.Repeat("x", 200<<10), open: make(chan struct{})}
	for number := range uint64(3 * recentBytes / len(j.text)) {
		j.numbers = append(j.numbers, number+1)
	}
	// The second reads only once the first has had all, which is more than the hub and its socket hold.
	for i, read := range connect(t, j, 2) {
		if got := read(); got != fmt.Sprint(j.numbers) {
			t.Errorf("viewer %d got %s", i, got)
		}
	}
}

func TestEventsThatTheJournalHasLostAreAGap(t *testing.T) {
	if got := connect(t, fixed{numbers: []uint64{1, 2, 5}, open: make(chan struct{})}, 1)[0](); got != "[1 2 gap 5]" {
		t.Errorf("the viewer got %s", got)
	}
}
