package gym

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/steps"
)

const (
	// HoldCommand is the hidden command that calls Hold.
	HoldCommand = "hold"
	// holderLog, in the data folder, takes the holders' stderr.
	holderLog = "holders.log"
)

// report is a holder's one line of output.
type report struct {
	Started Started
	Error   string
	Status  int
}

// detach leaves a process of its own to hold a run.
func (g *Gym) detach(o Options) (Started, error) {
	self, err := os.Executable()
	if err != nil {
		return Started{}, err
	}
	options, err := json.Marshal(o)
	if err != nil {
		return Started{}, err
	}
	if err := os.MkdirAll(g.app.Settings.Data, 0o700); err != nil {
		return Started{}, err
	}
	log, err := os.OpenFile(filepath.Join(g.app.Settings.Data, holderLog), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return Started{}, err
	}
	defer log.Close()
	holder := exec.Command(self, HoldCommand, "--data="+g.app.Settings.Data) //nolint:noctx // it outlives this process
	holder.Stdin, holder.Stderr, holder.SysProcAttr = bytes.NewReader(options), log, &syscall.SysProcAttr{Setsid: true}
	output, err := holder.StdoutPipe()
	if err == nil {
		err = holder.Start()
	}
	if err != nil {
		return Started{}, fmt.Errorf("start the process that holds the run: %w", err)
	}
	var told report
	err = json.NewDecoder(output).Decode(&told)
	go func() { _ = holder.Wait() }() // a server must reap it; what went wrong is in its report or log
	switch {
	case err != nil:
		return Started{}, fmt.Errorf("the process that was to hold the run ended early; see %s", log.Name())
	case told.Error != "":
		return Started{}, &app.ExitError{Status: told.Status, Err: errors.New(told.Error)}
	}
	return told.Started, nil
}

// Hold reads Options from stdin, starts their run and reports on stdout. It then runs the services
// until the run is graded. When ctx ends, the work is submitted as it stands.
func (g *Gym) Hold(ctx context.Context) (err error) {
	// The run counts even if nobody is left to read the report.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	var o Options
	if err := json.NewDecoder(g.app.In).Decode(&o); err != nil {
		return app.BadInput(fmt.Errorf("this command is for `fdegym start` to call: %w", err))
	}
	p, started, err := g.submit(ctx, o)
	if err != nil {
		return json.NewEncoder(g.app.Out).Encode(report{Error: err.Error(), Status: app.ExitStatus(err)})
	}
	defer func() { err = errors.Join(err, p.Close()) }()
	if err := json.NewEncoder(g.app.Out).Encode(report{Started: started}); err != nil {
		g.app.Logger.Warn("nobody was told of a run, which will end at its time limit", "run", started.Run, "error", err)
	}
	lasting := context.WithoutCancel(ctx)
	run, err := steps.Join(lasting, p.Bus, started.Run)
	if err != nil {
		return err
	}
	defer run.Close()
	defer context.AfterFunc(ctx, func() {
		if err := run.Submit(lasting, "(Submitted as it stood, because the process that held the run was told to stop.)"); err != nil {
			g.app.Logger.Error("could not submit a run", "run", run.ID, "error", err)
		}
	})()
	plan, _ := steps.PlanOf(run.ID)
	_, err = p.Follow(lasting, started.Experiment, plan, func(event.Event, event.Payload) {})
	return err
}
