package clickhouse_test

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	client "github.com/ClickHouse/clickhouse-go/v2"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/eventlog/logtest"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

func TestSuite(t *testing.T) {
	logtest.Run(t, func(t *testing.T) logtest.Opener {
		address := clickhousetest.URL(t)
		return func() (eventlog.Log, error) { return clickhouse.Open(t.Context(), address) }
	})
}

func open(t testing.TB, address string) *clickhouse.Log {
	t.Helper()
	log, err := clickhouse.Open(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = log.Close() })
	return log
}

// connect goes round the log's interface.
func connect(t testing.TB, address string) client.Conn {
	t.Helper()
	options, err := client.ParseDSN(address)
	if err != nil {
		t.Fatal(err)
	}
	conn, err := client.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func execute(t testing.TB, address string, statements ...string) {
	t.Helper()
	conn := connect(t, address)
	for _, statement := range statements {
		if err := conn.Exec(t.Context(), statement); err != nil {
			t.Fatal(err)
		}
	}
}

func oneRun(experiment string) *resultstest.Builder {
	b := resultstest.New(experiment)
	b.Run(resultstest.Spec("ann", "dock/base", "L3")).Turn(0.1).Ask("ops", 0.05, "F1").Score(0.9)
	return b
}

// holds checks the number of events in all three ways of reading them.
func holds(t *testing.T, log eventlog.Log, want int) {
	t.Helper()
	var streamed, summed int
	for _, err := range log.Events(t.Context(), eventlog.Filter{}) {
		if streamed++; err != nil {
			t.Fatal(err)
		}
	}
	for total, err := range log.Totals(t.Context(), eventlog.Filter{}) {
		if summed += total.Events; err != nil {
			t.Fatal(err)
		}
	}
	result, err := log.Query(t.Context(), "SELECT count(*) FROM events", logtest.Roomy)
	if err != nil {
		t.Fatal(err)
	}
	if streamed != want || summed != want || result.Rows[0][0] != int64(want) {
		t.Errorf("%d events streamed, %d summed and %v in the view, want %d", streamed, summed, result.Rows[0][0], want)
	}
}

func TestRowsInsertedTwiceAreReadOnce(t *testing.T) {
	address, b := clickhousetest.URL(t), oneRun("e")
	log := open(t, address)
	b.Fill(t, log)
	execute(t, address, "SYSTEM STOP MERGES log_events", "INSERT INTO log_events SELECT * FROM log_events")
	var rows uint64
	if err := connect(t, address).QueryRow(t.Context(), "SELECT count() FROM log_events").Scan(&rows); err != nil || int(rows) != 2*len(b.Events) {
		t.Fatalf("the table has %d rows (%v), want each event twice", rows, err)
	}
	holds(t, log, len(b.Events))
}

func TestReadingByKindPassesTheBulkBy(t *testing.T) {
	address, b := clickhousetest.URL(t), resultstest.New("e")
	run := b.Run(resultstest.Spec("ann", "dock/base", "L3")).Ask("ops", 0.05)
	for range 500 {
		run.Turn(0.1)
	}
	log := open(t, address)
	b.Fill(t, log)
	var read atomic.Uint64
	ctx := client.Context(t.Context(), client.WithProgress(func(p *client.Progress) { read.Add(p.Rows) }))
	for _, err := range log.Events(ctx, eventlog.Filter{Kinds: []event.Kind{event.KindMessage}}) {
		if err != nil {
			t.Fatal(err)
		}
	}
	if read.Load() == 0 || read.Load() > 20 {
		t.Errorf("the server read %d rows of %d", read.Load(), len(b.Events))
	}
}

func TestAKilledServerLosesNothingAndTheLogReconnects(t *testing.T) {
	server, before, during := clickhousetest.Start(t), oneRun("before"), oneRun("during")
	log := open(t, server.URL())
	before.Fill(t, log)
	server.Kill()
	if err := log.Append(t.Context(), during.Events); err == nil {
		t.Fatal("an append to a dead server succeeded")
	}
	server.Restart()
	holds(t, log, len(before.Events))
	for hash := range before.Blobs {
		if _, err := log.Blob(t.Context(), hash); err != nil {
			t.Error(err)
		}
	}
	// A recorder that was killed before its acknowledgement sends everything again.
	before.Fill(t, log)
	during.Fill(t, log)
	holds(t, log, len(before.Events)+len(during.Events))
}

func TestTheDefaultDatabaseIsMade(t *testing.T) {
	address := clickhousetest.URL(t)
	server := address[:strings.LastIndex(address, "/")]
	id, _ := open(t, server).ID(t.Context())
	if named, _ := open(t, server+"/fdegym").ID(t.Context()); named != id || id == "" {
		t.Errorf("the ids are %q and %q", id, named)
	}
	open(t, server+"/"+url.PathEscape("odd `name`-1"))
}

func TestANewerLogIsRefused(t *testing.T) {
	address := clickhousetest.URL(t)
	open(t, address)
	execute(t, address, "INSERT INTO goose_db_version (version_id, is_applied) SELECT 9999, 1")
	if _, err := clickhouse.Open(t.Context(), address); !errors.Is(err, eventlog.ErrNewer) {
		t.Errorf("got %v", err)
	}
}

func TestAReadOnlySessionCanRead(t *testing.T) {
	address, b := clickhousetest.URL(t), oneRun("e")
	b.Fill(t, open(t, address))
	log := open(t, address+"?readonly=1")
	holds(t, log, len(b.Events))
	if err := log.Append(t.Context(), oneRun("other").Events); err == nil {
		t.Error("it could append")
	}
}

func TestNoErrorHoldsThePassword(t *testing.T) {
	hangsUp := listen(t, nil, func(net.Conn) {})
	for given, badURL := range map[string]bool{
		"clickhouse://me:hunter2@" + hangsUp:                        false,
		"clickhouse://me:hunter2/x@" + hangsUp:                      true,
		"clickhouse://me:hunter2#x@" + hangsUp:                      true,
		"clickhouse://me:hunter2%zz@" + hangsUp:                     true,
		"clickhouse://me:hunter2@" + hangsUp + "x":                  true,
		"clickhouse://me:hunter2@" + hangsUp + "?dial_timeout=soon": true,
		"clickhouse://" + hangsUp + "x?password=hunter2":            true,
		"clickhouse://" + hangsUp + "?username=me&password=hunter2": false,
		"http://me:hunter2@" + hangsUp:                              true,
		"me:hunter2@" + hangsUp:                                     true,
	} {
		_, err := clickhouse.Open(t.Context(), given)
		if err == nil || strings.Contains(err.Error(), "hunter") || errors.Is(err, clickhouse.ErrBadURL) != badURL {
			t.Errorf("%s gave %v", given, err)
		}
	}
}

func TestAWrongPasswordIsRefusedAndTheServerGoesOn(t *testing.T) {
	server := clickhousetest.Start(t)
	_, err := clickhouse.Open(t.Context(), strings.Replace(server.URL(), "default@", "me:hunter2@", 1))
	if err == nil || !strings.Contains(err.Error(), "Authentication failed") || strings.Contains(err.Error(), "hunter") {
		t.Errorf("got %v", err)
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		log, err := clickhouse.Open(t.Context(), server.URL())
		if err == nil {
			_ = log.Close()
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

// listen serves connections on loopback, with TLS if it has a configuration.
func listen(t *testing.T, config *tls.Config, serve func(net.Conn)) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	if config != nil {
		listener = tls.NewListener(listener, config)
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				serve(conn)
			}()
		}
	}()
	return listener.Addr().String()
}

func TestTLS(t *testing.T) {
	address, _ := url.Parse(clickhousetest.URL(t))
	certified := httptest.NewTLSServer(nil)
	defer certified.Close()
	front := listen(t, &tls.Config{Certificates: certified.TLS.Certificates}, func(conn net.Conn) {
		back, err := net.Dial("tcp", address.Host)
		if err != nil {
			return
		}
		go func() {
			defer back.Close()
			_, _ = io.Copy(back, conn)
		}()
		_, _ = io.Copy(conn, back)
	})
	secure := "clickhouse://" + front + address.Path + "?secure=true"
	if _, err := clickhouse.Open(t.Context(), secure); err == nil || !strings.Contains(err.Error(), "certificate") {
		t.Errorf("an unknown certificate gave %v", err)
	}
	log, b := open(t, secure+"&skip_verify=true"), oneRun("e")
	b.Fill(t, log)
	holds(t, log, len(b.Events))
}

func TestAQueryReachesNothingButTheLog(t *testing.T) {
	var requests atomic.Int64
	web := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer web.Close()
	file := filepath.Join(t.TempDir(), "mine.csv")
	if err := os.WriteFile(file, []byte("1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	other := clickhousetest.URL(t)
	open(t, other)
	log := open(t, clickhousetest.URL(t))
	for _, statement := range []string{
		"SELECT file('FILE')", "SELECT `file`('FILE') AS f", "SELECT * FROM file('FILE')", "SELECT * FROM (SELECT 1 IN file('FILE'))",
		"SELECT * FROM 'FILE'", "SELECT * FROM default.`FILE`", "SELECT 1 IN default.`FILE`",
		"SELECT * APPLY file FROM (SELECT 'FILE')", "SELECT * APPLY (x -> file(x)) FROM (SELECT 'FILE')",
		"SELECT arrayMap(file, ['FILE'])", "SELECT * REPLACE (file(p) AS p) FROM (SELECT 'FILE' AS p)",
		"SELECT count() OVER (ORDER BY file('FILE'))", `SELECT '\'', $$'$$, "file" /* ' */ ('FILE')`,
		`SELECT * FROM format(JSONEachRow, 'a String DEFAULT file(\'FILE\')', '{}')`,
		"SELECT * FROM url('WEB', 'LineAsString')", "SELECT * FROM view(SELECT * FROM url('WEB', 'LineAsString'))",
		"SELECT * FROM system.settings", "SELECT * FROM OTHER.runs", "SELECT 1 INTO OUTFILE 'FILE.out'",
		"SELECT 1 SETTINGS readonly = 0", "SELECT * FROM (SELECT 1 SETTINGS max_execution_time = 0)",
	} {
		statement = strings.NewReplacer("OUTFILE", "OUTFILE", "FILE", file, "WEB", web.URL, "OTHER", filepath.Base(other)).Replace(statement)
		if result, err := log.Query(t.Context(), statement, logtest.Roomy); !errors.Is(err, eventlog.ErrBadQuery) {
			t.Errorf("%s gave %v, %v", statement, result.Rows, err)
		}
	}
	if requests.Load() > 0 {
		t.Error("a query fetched a URL")
	}
}

func TestAQueryNarrowsClickHousesTypes(t *testing.T) {
	result, err := open(t, clickhousetest.URL(t)).Query(t.Context(),
		`SELECT [1, 2], ['a'], map('k', 1), toDecimal32(1.5, 2), toDate('2026-01-02'), toUInt64(-1), toInt128(7), true, (1, 'a'), 'file' FROM numbers(1)`,
		logtest.Roomy)
	if err != nil {
		t.Fatal(err)
	}
	want := []any{"[1,2]", `["a"]`, `{"k":1}`, 1.5, "2026-01-02T00:00:00.000000Z", "18446744073709551615", "7", int64(1), `[1,"a"]`, "file"}
	for i, got := range result.Rows[0] {
		if got != want[i] {
			t.Errorf("%s is %#v, want %#v", result.Columns[i], got, want[i])
		}
	}
}
