//go:build chaos

package chaos

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var (
	firstSeed    = flag.Uint64("seed", 1, "the first seed")
	seeds        = flag.Uint64("seeds", 1, "how many seeds to try")
	builtProduct = flag.String("fdegym", "", "the fdegym `program` to test (default: build it)")
	builtStack   = flag.String("stack", "", "the stack `program` (default: build it)")
)

const runsPerSeed = 200

func TestNothingIsLostOrCountedTwice(t *testing.T) {
	self, product := build(t, *builtStack, "deploy/stack"), build(t, *builtProduct, "cmd/fdegym")
	var total counts
	passed := 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		ok := t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random, all := rand.New(rand.NewPCG(seed, 0)), faults()
			random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
			// Finished work is dropped from JetStream while the experiment is still running.
			seen, wrong := startCluster(t, self, product, 2*lease).round(runsPerSeed, all, random)
			for _, problem := range wrong {
				t.Error(problem)
			}
			t.Logf("seed %d: %v", seed, seen)
			total.add(seen)
		})
		if ok {
			passed++
		}
	}
	t.Logf("total, %d of %d seeds passed: %v", passed, *seeds, total)
}

func TestTheChecksNoticeBrokenDeduplication(t *testing.T) {
	// In this build a message that is sent again gets a new key, and so is taken for a new one.
	original := must(filepath.Abs("../../../services/stakeholder/stakeholder.go"))
	const handler = "request contact.Request) (contact.Reply, error) {\n\ta.Lock()\n\tdefer a.Unlock()\n"
	source := string(must(os.ReadFile(original)))
	if !strings.Contains(source, handler) {
		t.Fatalf("%s no longer holds %q", original, handler)
	}
	source = strings.Replace(source, handler, handler+`if _, again := a.replies[requestID{request.Op, request.Key}]; again && request.Op == contact.Ask {
		request.Key, request.Seen = fmt.Sprint(request.Key, " again ", a.seen()), a.seen()
	}
	`, 1)
	dir := t.TempDir()
	broken, overlay := filepath.Join(dir, "stakeholder.go"), filepath.Join(dir, "overlay.json")
	must(0, os.WriteFile(broken, []byte(source), 0o600))
	must(0, os.WriteFile(overlay, must(json.Marshal(map[string]any{"Replace": map[string]string{original: broken}})), 0o600))

	c := startCluster(t, build(t, *builtStack, "deploy/stack"), build(t, "", "cmd/fdegym", "-overlay", overlay), time.Hour)
	delay := fault{"delay a replica's links", (*cluster).delay}
	seen, wrong := c.round(40, []fault{delay, delay, delay}, rand.New(rand.NewPCG(1, 0)))
	if t.Logf("with deduplication broken: %v", seen); seen.wrongScores == 0 || seen.twice == 0 {
		t.Errorf("the checks found only: %q", wrong)
	}
}
