package clickhouse

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/ebitengine/purego"
)

// EngineCommand is the subcommand under which the program must call RunEngine. The engine takes
// over signals and never returns, so it gets a process of its own.
const EngineCommand = "clickhouse-engine"

// engine is the path of libchdb.
type engine string

func (e engine) command(ctx context.Context, options Options) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	script := "SYSTEM START LISTEN TCP;"
	if options.HTTPPort != 0 {
		script = "SYSTEM START LISTEN HTTP;" + script
	}
	// The engine serves for as long as its own query lasts: here, until its input closes.
	script += "SELECT * FROM file('/dev/stdin', 'LineAsString')"
	args := append([]string{EngineCommand, string(e), "--query=" + script}, options.flags()...)
	server := exec.CommandContext(ctx, self, args...)
	_, err = server.StdinPipe()
	return server, err
}

// RunEngine loads the library and runs it as the clickhouse program with the given flags.
func RunEngine(library string, flags []string) error {
	handle, err := purego.Dlopen(library, purego.RTLD_NOW)
	if err != nil {
		return fmt.Errorf("load %s (delete it to have it fetched again): %w", library, err)
	}
	var run func(argc int32, argv **byte) uintptr
	var failure func(result uintptr) string
	purego.RegisterLibFunc(&run, handle, "chdb_query_cmdline")
	purego.RegisterLibFunc(&failure, handle, "chdb_result_error")

	var argv []*byte
	for _, arg := range append([]string{"clickhouse"}, flags...) {
		argv = append(argv, &append([]byte(arg), 0)[0])
	}
	argc := int32(len(argv))
	argv = append(argv, nil)
	message := failure(run(argc, &argv[0]))
	runtime.KeepAlive(argv)
	if message != "" {
		return errors.New(message)
	}
	return nil
}
