// Package largelog fills ClickHouse with a log of 100,000 runs and 10 million events, for benchmarks.
//
// One run in 25 is simulated. ClickHouse makes the others by copying those, so their seals count the
// right events but their digests and checksums do not hold: the log can be scored and shown, but
// not verified or archived.
package largelog

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	client "github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/ext"
	"golang.org/x/sync/errgroup"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

// Experiment is the name of the log's one experiment.
const Experiment = "large"

// The experiment has Runs runs: each agent on each variant of each scenario, at each level, repeated.
const (
	Agents = 20
	Runs   = Agents * scenarios * variants * levels * repeats

	scenarios, variants, levels, repeats = 50, 5, 4, 5
)

// originalsEach is how many runs are simulated for each agent and scenario.
const originalsEach = 4

// Fill puts the experiment into the database at url, unless an earlier Fill has.
func Fill(t testing.TB, url string) {
	t.Helper()
	log, err := clickhouse.Open(t.Context(), url)
	check(t, err)
	defer func() { _ = log.Close() }()
	held, err := log.Experiments(t.Context())
	check(t, err)
	if len(held) == 1 && held[0].Name == Experiment {
		return
	}
	conn := Connect(t, url)
	var events uint64
	check(t, conn.QueryRow(t.Context(), "SELECT count() FROM log_events").Scan(&events))
	if events > 0 {
		t.Fatal("the database holds another log, or part of this one; name a new database")
	}

	plan := newPlan()
	builder := resultstest.NewPlan(Experiment, plan)
	// The plan goes in last, as the sign that the log is whole.
	submitted := builder.Events
	builder.Events = nil
	multiply(t, conn, simulate(t, log, builder, plan))
	check(t, log.Append(t.Context(), submitted))
}

// Connect opens a connection for SQL of the caller's own, which lasts as long as the test.
func Connect(t testing.TB, url string) client.Conn {
	t.Helper()
	options, err := client.ParseDSN(url)
	check(t, err)
	options.ReadTimeout = time.Hour // the default is too short for filling on a busy machine
	conn, err := client.Open(options)
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func newPlan() event.PlanSubmitted {
	plan := event.PlanSubmitted{Repeats: repeats, WorldSeeds: []int64{0}, Parallel: 1}
	for i := range Agents {
		plan.Agents = append(plan.Agents, resultstest.Spec(fmt.Sprint("agent", i), "", "").Agent)
	}
	for i := range scenarios * variants {
		task := event.PlannedTask{Task: resultstest.Spec("", fmt.Sprintf("scenario%d/variant%d", i/variants, i%variants), "").Task}
		task.KeyFacts = []string{"F_rule", "F_metric", "F_source", "F_limit"}
		for level := range levels {
			task.Levels = append(task.Levels, fmt.Sprint("L", level))
		}
		plan.Tasks = append(plan.Tasks, task)
	}
	return plan
}

// pairing gives a run the simulated one whose attempt it takes, which may be itself.
type pairing struct{ run, original string }

// simulate plans every run, and plays out an agent's first few on each scenario.
func simulate(t testing.TB, log eventlog.Log, builder *resultstest.Builder, plan event.PlanSubmitted) []pairing {
	t.Helper()
	flush := func() {
		builder.Fill(t, log)
		builder.Events = nil
		clear(builder.Blobs)
	}
	var pairings []pairing
	random, played := rand.New(rand.NewPCG(1, 2)), map[[2]string][]string{}
	for _, spec := range plan.Runs(Experiment) {
		run, key := builder.Run(spec), [2]string{spec.Agent.Label, spec.Task.Scenario}
		original := run.ID
		if len(played[key]) == originalsEach {
			original = played[key][random.IntN(originalsEach)]
		} else {
			agent := len(pairings) % Agents
			run.Simulate(random, resultstest.Habits{Skill: 0.3 + 0.03*float64(agent), Messages: 4 + agent*7%13, Turns: 40})
			played[key] = append(played[key], run.ID)
		}
		if pairings = append(pairings, pairing{run.ID, original}); len(builder.Events) >= 50_000 {
			flush()
		}
	}
	flush()
	return pairings
}

// One thread keeps the runs in order, and so the table's parts disjoint.
const copyEvents = `INSERT INTO log_events
SELECT originals.* REPLACE (wanted.copy AS run) FROM wanted
JOIN originals ON originals.run = wanted.original AND originals.attempt = wanted.number
SETTINGS max_threads = 1, max_block_size = 4096, query_plan_join_swap_table = false`

// multiply writes the table anew, with each run's own planning and its original's attempt. Disjoint
// parts read like merged ones, so it turns merges off: they would take longer than the copying, and
// go on under whatever is measured next.
func multiply(t testing.TB, conn client.Conn, pairings []pairing) {
	t.Helper()
	for _, statement := range []string{
		"CREATE TABLE originals ENGINE = Memory AS SELECT * FROM log_events",
		"TRUNCATE TABLE log_events",
		"ALTER TABLE log_events MODIFY SETTING max_bytes_to_merge_at_max_space_in_pool = 1",
	} {
		check(t, conn.Exec(t.Context(), statement))
	}
	var writers errgroup.Group
	for half := range slices.Chunk(pairings, Runs/2) {
		wanted, err := ext.NewTable("wanted", ext.Column("copy", "String"), ext.Column("original", "String"), ext.Column("number", "Int64"))
		check(t, err)
		for _, p := range half {
			check(t, errors.Join(wanted.Append(p.run, p.run, int64(0)), wanted.Append(p.run, p.original, int64(1))))
		}
		writers.Go(func() error {
			return conn.Exec(client.Context(t.Context(), client.WithExternalTable(wanted)), copyEvents)
		})
	}
	check(t, writers.Wait())
	check(t, conn.Exec(t.Context(), "DROP TABLE originals"))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
