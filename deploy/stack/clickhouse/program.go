package clickhouse

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// oldestMajor is the first year of releases whose SQL the log's migrations can count on.
const oldestMajor = 25

//go:embed server.yaml
var serverConfig []byte

// program is the path of an installed clickhouse.
type program string

var majorVersion = regexp.MustCompile(`version (\d+)\.`)

// installedProgram finds a clickhouse on PATH that is new enough.
func installedProgram(ctx context.Context) (program, bool) {
	path, err := exec.LookPath("clickhouse")
	if err != nil {
		return "", false
	}
	said, _ := exec.CommandContext(ctx, path, "server", "--version").Output() // a broken one says no version
	match := majorVersion.FindSubmatch(said)
	if match == nil {
		return "", false
	}
	major, _ := strconv.Atoi(string(match[1]))
	return program(path), major >= oldestMajor
}

func (p program) command(ctx context.Context, options Options) (*exec.Cmd, error) {
	config := filepath.Join(options.Data, "server.yaml")
	if err := os.WriteFile(config, serverConfig, 0o600); err != nil {
		return nil, err
	}
	server := exec.CommandContext(ctx, string(p), append([]string{"server", "--config-file=" + config, "--"}, options.flags()...)...)
	// With its watchdog the server would be a grandchild, out of reach of our signals.
	server.Env = append(os.Environ(), "CLICKHOUSE_WATCHDOG_ENABLE=0")
	return server, nil
}

// flags are the options in the form that both kinds of server take.
func (o Options) flags() []string {
	flags := []string{"--path=" + o.Data + "/", "--listen_host=" + loopback, fmt.Sprint("--tcp_port=", o.Port)}
	if o.HTTPPort != 0 {
		flags = append(flags, fmt.Sprint("--http_port=", o.HTTPPort))
	}
	return flags
}
