package stepcmd

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"

	"github.com/muesli/cancelreader"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/gym"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/pkg/userinput"
)

func playCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play TASK",
		Short: "Work a task yourself, in a sandboxed shell",
		Long: `Read a task's brief, and work it in a sandboxed shell. Leaving the shell asks whether to submit,
and shows the verdict. What you type and see is kept in the run's trace.`,
		Example: "  fdegym play dock_detention",
	}
	options, rejoined := runFlags(a, cmd, "person"), taskOrRun(cmd)
	cmd.RunE = inGym(a, func(ctx context.Context, g *gym.Gym, args []string) (err error) {
		if !app.IsTerminal(a.In) {
			return app.BadInput(errors.New("play needs a terminal on stdin; a script can use start, exec and submit"))
		}
		started := gym.Started{Run: *rejoined}
		if started.Run != "" {
			started.Brief, err = g.Brief(ctx, started.Run)
		} else {
			started, err = g.Start(ctx, options(args[0]))
		}
		if err != nil {
			return err
		}
		a.Warn(started.Warnings)
		fmt.Fprintf(a.Out, "%s\nThis is run %s. The brief is in TASK.md, and the shell is recorded. Type exit when you are done.\n\n",
			userinput.Printable(started.Brief), started.Run)
		return play(ctx, a, g, started.Run)
	})
	return cmd
}

func play(ctx context.Context, a *app.App, g *gym.Gym, id string) error {
	keyboard := a.In.(*os.File)
	for {
		err := g.With(ctx, id, func(run *steps.Run) error { return shell(ctx, a, keyboard, run) })
		if errors.Is(err, steps.ErrOver) {
			fmt.Fprintln(a.Out, "\nThe run is over.")
			return submit(ctx, a, g, id, "", false)
		}
		answer := leave
		if err == nil {
			answer = askToSubmit(ctx, a, keyboard)
		}
		switch answer {
		case submitNow:
			return submit(ctx, a, g, id, "", false)
		case leave:
			printLeftOpen(a, "play", id)
			return err
		case goBack:
		}
	}
}

// shell hands the terminal to a shell in the sandbox, until that ends.
func shell(ctx context.Context, a *app.App, keyboard *os.File, run *steps.Run) error {
	fd := int(keyboard.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		return err
	}
	defer func() { _ = term.Restore(fd, before) }() // it fails only if the terminal is gone
	cancellable, err := cancelreader.NewReader(keyboard)
	if err != nil {
		return err
	}
	keys := &borrowed{keys: cancellable}
	defer keys.giveBack()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	command := steps.Shell(cmp.Or(os.Getenv("TERM"), "xterm"), sizeOf(fd))
	_, err = run.Exec(ctx, command, steps.Streams{In: keys, Out: a.Out, Sizes: resizes(ctx, fd)})
	return err
}

// borrowed is the keyboard while the shell has it. A read that was left waiting would take the
// answer to the next question.
type borrowed struct {
	reading sync.Mutex
	keys    cancelreader.CancelReader
}

func (b *borrowed) Read(buffer []byte) (int, error) {
	b.reading.Lock()
	defer b.reading.Unlock()
	return b.keys.Read(buffer)
}

func (b *borrowed) giveBack() {
	if b.keys.Cancel() {
		b.reading.Lock()
		defer b.reading.Unlock()
	}
	_ = b.keys.Close()
}

func sizeOf(fd int) steps.Size {
	columns, rows, _ := term.GetSize(fd) // zeros get the usual size
	return steps.Size{Columns: uint16(cmp.Or(columns, 80)), Rows: uint16(cmp.Or(rows, 24))}
}

func resizes(ctx context.Context, fd int) <-chan steps.Size {
	changes, sizes := make(chan os.Signal, 1), make(chan steps.Size)
	signal.Notify(changes, syscall.SIGWINCH)
	go func() {
		defer signal.Stop(changes)
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case <-changes:
				select {
				case <-ctx.Done():
				case sizes <- sizeOf(fd):
				}
			}
		}
	}()
	return sizes
}

type choice int

const (
	leave choice = iota
	submitNow
	goBack
)

var choices = map[string]choice{"y": submitNow, "yes": submitNow, "n": leave, "no": leave, "b": goBack, "back": goBack}

// askToSubmit takes the end of input, and an interrupt, for no.
func askToSubmit(ctx context.Context, a *app.App, keyboard *os.File) choice {
	answered := make(chan choice, 1)
	go func() {
		defer close(answered)
		for lines := bufio.NewScanner(keyboard); ; {
			if fmt.Fprint(a.Out, "\nSubmit your work? [y]es, [n]ot yet, or [b]ack to the shell: "); !lines.Scan() {
				return
			}
			if answer, known := choices[strings.ToLower(strings.TrimSpace(lines.Text()))]; known {
				answered <- answer
				return
			}
		}
	}()
	select {
	case answer := <-answered:
		return answer
	case <-ctx.Done():
		return leave
	}
}
