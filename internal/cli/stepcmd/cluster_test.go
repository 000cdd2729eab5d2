package stepcmd_test

import (
	"syscall"
	"testing"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
)

func TestARunInACluster(t *testing.T) {
	u := newUser(t, nil)
	nats, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true, NoLog: true,
	})
	u.must(err)
	nats.Start()
	defer nats.Shutdown()
	if !nats.ReadyForConnections(patience) {
		t.Fatal("NATS did not start")
	}
	u.env = append(u.env, "FDEGYM_NATS_URL="+nats.ClientURL(), "FDEGYM_CLICKHOUSE_URL="+clickhousetest.URL(t))
	services := u.command("serve")
	services.Stderr = t.Output()
	u.must(services.Start())
	defer func() {
		_ = services.Process.Signal(syscall.SIGTERM)
		_ = services.Wait()
	}()

	run := u.start("--name", "shared")
	if held := u.holders(); len(held) > 0 {
		t.Errorf("a cluster needs no holder: %v", held)
	}
	u.contains(u.run(0, "exec", run, "--", question).stdout, "3 euros")
	u.run(0, "cancel", "shared")
	u.contains(u.run(1, "resume", "shared").stderr, "left to it")
	u.pipe(solution, 0, "exec", run, "--", "cat > system/fees.py")
	u.json(u.run(0, "submit", run, "--json").stdout, "score", "0.99")
	u.contains(u.run(1, "exec", run, "--", "true").stderr, "the run is over")
	u.contains(u.run(2, "exec", "abc-1", "--", "true").stderr, "no run of that id")
}
