package formats

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/clitest"
	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/filetree"
)

// contents is what a log holds, in terms that no store's layout changes.
type contents struct {
	Runs   int                `json:"runs"`
	Seals  int                `json:"seals"`
	Blobs  int                `json:"blobs"`
	Events map[event.Kind]int `json:"events"`
	// Digest covers each event's id, time and data, and its spilled fields.
	Digest string `json:"digest"`
	// Deliveries has the text of each file under system/, by run.
	Deliveries map[string]map[string]string `json:"deliveries"`
}

func openLog(u *clitest.User, clickhouseURL string) eventlog.Log {
	a := app.App{Settings: app.Settings{Data: filepath.Join(u.Dir, ".fdegym"), ClickHouseURL: clickhouseURL}}
	log, err := a.OpenLog(u.Context())
	u.Must(err)
	u.Cleanup(func() { _ = log.Close() })
	return log
}

func contentsOf(u *clitest.User, log eventlog.Log) contents {
	audit, err := trace.Verify(u.Context(), log, nil)
	u.Must(err)
	c := contents{
		Runs: audit.Runs, Seals: audit.Seals, Blobs: audit.Blobs,
		Events: map[event.Kind]int{}, Deliveries: map[string]map[string]string{},
	}
	digest := sha256.New()
	for e, err := range log.Events(u.Context(), eventlog.Filter{}) {
		u.Must(err)
		e, err = event.Inflate(u.Context(), e, log)
		u.Must(err)
		payload, err := e.Decode()
		if u.Must(err); payload == nil {
			u.Errorf("the kind %s is no longer known", e.Kind)
		}
		c.Events[e.Kind]++
		fmt.Fprintln(digest, e.ID(), e.At.UnixMicro(), string(e.Data))
		if seal, isSeal := payload.(*event.AttemptSealed); isSeal {
			c.Deliveries[e.Run] = map[string]string{}
			for name, entry := range fetch(u, log, seal.Delivery.Base).With(fetch(u, log, seal.Delivery.Overlay)) {
				if strings.HasPrefix(name, "system/") {
					c.Deliveries[e.Run][name] = string(entry.Data)
				}
			}
		}
	}
	c.Digest = fmt.Sprintf("%x", digest.Sum(nil))
	return c
}

func fetch(u *clitest.User, log eventlog.Log, hash string) filetree.Tree {
	tree, err := filetree.Fetch(u.Context(), log, hash)
	u.Must(err)
	return tree
}

// storedCases lays out the case and data on which the experiment ran, and returns the folder of cases.
func storedCases(u *clitest.User, log eventlog.Log) string {
	for e, err := range log.Events(u.Context(), eventlog.Filter{Experiments: []string{experiment}, Kinds: []event.Kind{event.KindRunPlanned}}) {
		u.Must(err)
		var run event.RunPlanned
		u.Must(json.Unmarshal(e.Data, &run))
		u.Must(fetch(u, log, run.Task.ScenarioHash).With(fetch(u, log, run.Task.DataHash)).Write(filepath.Join(u.Dir, "stored")))
		break
	}
	return "stored/cases"
}

// ask runs an answer's command, and picks from what it prints.
func ask(u *clitest.User, a answer) json.RawMessage {
	picked := gjson.Get(u.Fdegym(0, a.Command...).Stdout, a.Pick).Raw
	if picked == "" || picked == "[]" {
		u.Fatalf("fdegym %q prints nothing at %s", a.Command, a.Pick)
	}
	return json.RawMessage(picked)
}
