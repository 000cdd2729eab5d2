package benchmarks

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

const turnsPerRun = 50

// load is an experiment of the minimal agent, on a case that costs next to nothing to build and grade.
type load struct{ runs, atOnce, turns int }

func (l load) start(gym program, model *instantModel) (pid int, wait func() usage) {
	return gym.with(
		"FDEGYM_DATA="+gym.b.TempDir(), "OPENAI_BASE_URL="+model.url, fmt.Sprint("FDEGYM_MODEL_CONCURRENCY=", l.atOnce),
	).start(fmt.Sprintf("run plain/base --scenarios %s -m openai/instant -k %d -n %d --max-turns %d",
		scenariotest.Dir(gym.b, nil), l.runs, l.atOnce, l.turns+2))
}

func (l load) onGym(gym program) (*instantModel, usage) {
	model := serveModel(gym.b, l.turns, nil)
	_, wait := l.start(gym, model)
	return model, wait()
}

func (l load) onInspect(inspect program) (*instantModel, usage) {
	model := serveModel(inspect.b, l.turns, nil)
	return model, inspect.with("LOCAL_BASE_URL="+model.url, "LOCAL_API_KEY=none").run(fmt.Sprintf(
		"eval commands.py -T runs=%d --model openai-api/local/instant --display none --max-connections %d --max-samples %[2]d --max-sandboxes %[2]d --max-subprocesses %[2]d",
		l.runs, l.atOnce))
}

// BenchmarkTurns gives the same model to fdegym and to Inspect AI. Both log every turn; fdegym's
// commands are sandboxed, and Inspect's local sandbox confines nothing.
func BenchmarkTurns(b *testing.B) {
	for _, atOnce := range []int{1, 64} {
		b.Run(fmt.Sprint(atOnce, "-at-once"), func(b *testing.B) {
			gym, inspect, l, f := build(b), peer(b, "inspect"), load{atOnce, atOnce, turnsPerRun}, figures{}
			for b.Loop() {
				ours, ourUsage := l.onGym(gym)
				theirs, theirUsage := l.onInspect(inspect)
				f.add("turns/s", ours.turnsPerSecond(b, l.runs))
				f.add("inspect-turns/s", theirs.turnsPerSecond(b, l.runs))
				f.add("x-inspect", ours.turnsPerSecond(b, l.runs)/theirs.turnsPerSecond(b, l.runs))
				f.add("x-inspect-whole-command", theirUsage.wall.Seconds()/ourUsage.wall.Seconds())
			}
			f.reportMedians(b)
		})
	}
}

// BenchmarkTurnBesideBare sets a run's mean turn, the start of its sandbox included, beside posting
// the same requests and running sh -c true.
func BenchmarkTurnBesideBare(b *testing.B) {
	gym, f := build(b), figures{}
	for b.Loop() {
		model, _ := load{1, 1, turnsPerRun}.onGym(gym)
		turn := 1000 / model.turnsPerSecond(b, 1)
		began := time.Now()
		for _, body := range model.bodies {
			post(b, model.url, body)
			must(b, exec.CommandContext(b.Context(), "sh", "-c", "true").Run())
		}
		bare := time.Since(began).Seconds() * 1000 / turnsPerRun
		f.add("turn-ms", turn)
		f.add("bare-ms", bare)
		f.add("x-bare", turn/bare)
	}
	f.reportMedians(b)
}

func post(b *testing.B, url string, body []byte) {
	response, err := http.Post(url, "application/json", bytes.NewReader(body))
	must(b, err)
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	must(b, err)
}

// BenchmarkTenfold shows how the time of a turn and the peak of memory grow with ten times the runs,
// and with ten times the turns.
func BenchmarkTenfold(b *testing.B) {
	gym, f, base := build(b), figures{}, load{64, 8, turnsPerRun}
	for b.Loop() {
		model, used := base.onGym(gym)
		rate := model.turnsPerSecond(b, base.runs)
		f.add("turns/s", rate)
		f.add("peak-MB", used.peakMB)
		for name, l := range map[string]load{"runs": {10 * base.runs, base.atOnce, base.turns}, "turns": {base.runs, base.atOnce, 10 * base.turns}} {
			model, more := l.onGym(gym)
			f.add("x-time-at-10x-"+name, rate/model.turnsPerSecond(b, l.runs))
			f.add("x-memory-at-10x-"+name, more.peakMB/used.peakMB)
		}
	}
	f.reportMedians(b)
}

var peakResident = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// BenchmarkWaitingRuns reads the peak memory of the process that holds all services and NATS, once
// 256 runs have each had 25 turns and wait for the model.
func BenchmarkWaitingRuns(b *testing.B) {
	gym, f, l := build(b), figures{}, load{256, 256, 25}
	for b.Loop() {
		var waiting sync.WaitGroup
		waiting.Add(l.runs)
		measured := make(chan struct{})
		model := serveModel(b, l.turns, func(ran int) {
			if ran == l.turns {
				waiting.Done()
				<-measured
			}
		})
		pid, wait := l.start(gym, model)
		waiting.Wait()
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		close(measured)
		must(b, err)
		kibibytes, err := strconv.ParseFloat(string(peakResident.FindSubmatch(status)[1]), 64)
		must(b, err)
		f.add("waiting-MB", kibibytes*1024/1e6)
		f.add("peak-MB", wait().peakMB)
		model.turnsPerSecond(b, l.runs)
	}
	f.reportMedians(b)
}
