package pyhost

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/userinput"
)

const (
	// sandboxTemp is the sandbox's own temporary folder. Case code shares a part of it.
	sandboxTemp = "tmp"
	sharedTemp  = sandboxTemp + "/shared"

	exitNotRun = 125
)

// delivered runs what case code starts through sys.executable.
type delivered struct {
	process *Process
	// deadline ends delivered code that case code would wait for without end, in time for that to
	// report the hang as the delivery's result.
	deadline atomic.Pointer[time.Time]

	mu sync.Mutex
	// boxes has one sandbox for each set of ports, since case code may open more as it goes.
	boxes   map[string]*sandbox.Sandbox
	running int
	resumes []func()
	// fault is the first failure of ours. It voids the result, which would else blame the delivery.
	fault error
}

// writeConfinedPython writes the program that case code finds as sys.executable and on PATH.
func (p *Process) writeConfinedPython() error {
	script := "#!/bin/sh\nexec"
	for _, word := range []string{p.world.Python.Executable, "-I", "-S", "-B", filepath.Join(p.world.harnessDir(), "fdegym_launcher.py"), p.dir} {
		script += " " + userinput.ShellWord(word)
	}
	// A fork between opening and closing the file would keep it busy, and so from being run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return errors.Join(
		os.WriteFile(filepath.Join(p.dir, "bin", "python3"), []byte(script+` "$@"`+"\n"), 0o700),
		os.Symlink("python3", filepath.Join(p.dir, "bin", "python")),
	)
}

// launchOf reads the launcher's request: folder, number of arguments, arguments, environment.
func launchOf(body []byte, streams []*os.File) sandbox.Command {
	fields := append(strings.Split(string(body), "\x00"), "", "")
	count, _ := strconv.Atoi(fields[1])
	count = min(2+count, len(fields))
	return sandbox.Command{
		Dir: fields[0], Args: slices.Clone(fields[2:count]), Env: slices.DeleteFunc(fields[count:], withheld),
		Stdin: streams[0], Stdout: streams[1], Stderr: streams[2],
	}
}

func withheld(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return name == "" || name == "PATH" || strings.HasPrefix(name, "FDEGYM_") ||
		strings.HasSuffix(name, "_API_KEY") || strings.HasSuffix(name, "_TOKEN")
}

// run returns the command's exit status.
func (d *delivered) run(ctx context.Context, command sandbox.Command) int {
	box, err := d.enter(ctx)
	result := sandbox.Result{ExitCode: exitNotRun}
	if err == nil {
		if command, err = d.fitted(command); err == nil {
			command.Timeout = max(time.Until(*d.deadline.Load()), time.Nanosecond)
			result, err = box.Exec(ctx, command)
		}
	}
	// The streams are passed through, so any output is the sandbox's own word.
	if len(result.Output) > 0 {
		_, _ = command.Stderr.Write(result.Output)
		if result.ExitCode == sandbox.ExitCannotRun || result.ExitCode == sandbox.ExitNotFound {
			err = errors.New(string(result.Output))
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if box != nil && !slices.Contains(slices.Collect(maps.Values(d.boxes)), box) {
		return result.ExitCode // it outlived the call that started it, and was ended
	}
	if ctx.Err() == nil {
		d.fault = cmp.Or(d.fault, err)
	}
	if box != nil {
		d.leave(context.WithoutCancel(ctx))
	}
	return result.ExitCode
}

// fitted takes out of a command what the sandbox cannot see, or must not.
func (d *delivered) fitted(command sandbox.Command) (sandbox.Command, error) {
	p := d.process
	private := func(path string) bool {
		return strings.HasPrefix(path, p.world.root+"/") || path == p.world.harnessDir()
	}
	at := scriptAmong(command.Args)
	if private(command.Dir) {
		if at >= 0 && isFile(filepath.Join(command.Dir, command.Args[at])) {
			command.Args[at] = filepath.Join(command.Dir, command.Args[at])
		}
		command.Dir = p.tempDir()
	}
	for i, variable := range command.Env {
		if imports, found := strings.CutPrefix(variable, "PYTHONPATH="); found {
			command.Env[i] = "PYTHONPATH=" + strings.Join(slices.DeleteFunc(filepath.SplitList(imports), private), ":")
		}
	}
	// A runner script of the case's goes in as text, so that the case's folder stays out.
	if at >= 0 && private(command.Args[at]) {
		source, err := os.ReadFile(command.Args[at])
		if err != nil {
			return command, err
		}
		command.Args = slices.Replace(command.Args, at, at+1, "-c", string(source))
	}
	command.Args = slices.Insert(command.Args, 0, p.world.Python.Executable)
	return command, nil
}

// scriptAmong finds the script in Python's arguments, or returns -1 if they name none.
func scriptAmong(args []string) int {
	for at := 0; at < len(args); at++ {
		switch option := strings.IndexAny(args[at], "cmWX"); {
		case args[at] == "-":
			return -1
		case !strings.HasPrefix(args[at], "-"):
			return at
		case option < 0 || strings.HasPrefix(args[at], "--"):
		case args[at][option] == 'c' || args[at][option] == 'm':
			return -1
		case option == len(args[at])-1:
			at++ // the option's value
		}
	}
	return -1
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (d *delivered) enter(ctx context.Context) (*sandbox.Sandbox, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	p := d.process
	spec, err := p.world.Sandbox(ctx, p.world.Run.Sandbox)
	if err != nil {
		return nil, err
	}
	spec.TempDir = filepath.Join(p.dir, sandboxTemp)
	spec.Dir = cmp.Or(p.access.Workspace, spec.TempDir)
	spec.Ports = slices.Sorted(slices.Values(slices.Concat(p.access.Ports, listeningPorts(p.pid))))
	key := fmt.Sprint(spec.Ports)
	if d.boxes[key] == nil {
		if d.running == 0 {
			d.closeBoxes()
		}
		box, err := sandbox.Start(ctx, spec)
		if err != nil {
			return nil, err
		}
		d.boxes[key] = box
	}
	for _, resume := range d.resumes {
		resume()
	}
	d.resumes, d.running = nil, d.running+1
	return d.boxes[key], nil
}

// leave makes the shared folders safe for case code to read, unless other delivered code still runs.
func (d *delivered) leave(ctx context.Context) {
	if d.running--; d.running > 0 {
		return
	}
	for _, box := range d.boxes {
		if resume, err := box.Pause(ctx); err == nil {
			d.resumes = append(d.resumes, resume)
		}
	}
	d.clean()
}

// clean is best effort: after a kill, case code may be deleting the same files.
func (d *delivered) clean() {
	temp := d.process.tempDir()
	if info, err := os.Lstat(temp); err != nil || !info.IsDir() {
		_ = os.Chmod(filepath.Dir(temp), 0o700)
		_ = os.Remove(temp)
		_ = os.Mkdir(temp, 0o700)
	} else {
		_, _ = filetree.Clean(temp)
	}
	if workspace := d.process.access.Workspace; workspace != "" {
		_, _ = filetree.Clean(workspace)
	}
}

func (d *delivered) closeBoxes() {
	for _, box := range d.boxes {
		_ = box.Close()
	}
	d.boxes, d.resumes, d.running = map[string]*sandbox.Sandbox{}, nil, 0
}

// finish ends all delivered code, and returns the first fault of ours in running it.
func (d *delivered) finish() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	unfinished := d.running > 0
	if d.closeBoxes(); unfinished {
		d.clean()
	}
	fault := d.fault
	if reason, err := os.ReadFile(filepath.Join(d.process.dir, "failed")); err == nil {
		fault = cmp.Or(fault, errors.New(string(reason)))
	}
	if fault != nil {
		return fmt.Errorf("delivered code could not be started: %w", fault)
	}
	return nil
}
