package systemcmd

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// doctor prints one line for each thing that it checks.
type doctor struct {
	*app.App
	faults int
}

func doctorCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Check Python, the sandbox, the servers and the keys, and say how to mend each", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			d := &doctor{App: a}
			d.checkHost(cmd.Context())
			d.checkServers(cmd.Context())
			d.checkKeys()
			if d.faults > 0 {
				return errors.New("something needs mending; see above")
			}
			return nil
		},
	}
}

func (d *doctor) say(mark, what, text string) {
	fmt.Fprintf(d.Out, "%-5s %-11s %s\n", mark, what, strings.ReplaceAll(userinput.Printable(text), "\n", "\n"+strings.Repeat(" ", 18)))
}

// report says what was found, or the fault, and returns whether there was none.
func (d *doctor) report(what, found string, fault error) bool {
	if fault != nil {
		d.faults++
		d.say("FAIL", what, fault.Error())
		return false
	}
	d.say("ok", what, found)
	return true
}

func (d *doctor) checkHost(ctx context.Context) {
	host, err := pipeline.NewHost(ctx, d.App, nil)
	if err != nil {
		d.report("python", "", fmt.Errorf("%w, or name it in FDEGYM_PYTHON", err))
		return
	}
	defer host.Close()
	d.report("python", host.Python.Version+" at "+host.Python.Executable, nil)
	spec, err := host.Sandbox(ctx, "")
	found := string(spec.Kind)
	if spec.Kind == sandbox.Landlock {
		found += "; bubblewrap would hide more (docs/security.md)"
	}
	d.report("sandbox", found, err)
}

func (d *doctor) checkServers(ctx context.Context) {
	log, err := d.OpenLog(ctx)
	var experiments []eventlog.Experiment
	if err == nil {
		defer log.Close()
		experiments, err = log.Experiments(ctx)
	}
	where, mend := "SQLite in "+d.Settings.Data, "choose another folder with FDEGYM_DATA"
	if d.Settings.ClickHouseURL != "" {
		where, mend = "ClickHouse", "start the server, or correct or unset FDEGYM_CLICKHOUSE_URL"
	}
	if !d.report("log", fmt.Sprintf("%s; experiments: %d", where, len(experiments)), withMend(err, mend)) {
		return
	}
	p, err := pipeline.Open(ctx, d.App, log, "doctor "+rand.Text())
	if err == nil {
		err = p.Close()
	}
	where, mend = "embedded", "choose another folder with FDEGYM_DATA"
	if pipeline.Clustered(d.App) {
		where, mend = "a cluster", "start the server with JetStream on, or correct or unset FDEGYM_NATS_URL"
	}
	d.report("nats", where, withMend(err, mend))
}

func withMend(err error, mend string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w\nto mend it, %s", err, mend)
}

// checkKeys calls no provider. A missing key is no fault until a model needs it.
func (d *doctor) checkKeys() {
	models, err := pipeline.Models()
	if err != nil {
		d.report("models", "", err)
		return
	}
	for _, provider := range []string{"openai", "anthropic", "openrouter"} {
		if err := models.Check(provider + "/NAME"); err != nil {
			d.say("-", provider, err.Error())
		} else {
			d.say("ok", provider, "set up (not called)")
		}
	}
	if name := d.Settings.CaseModel; name != "" {
		d.report("case model", name, withMend(models.Check(name), "set FDEGYM_MODEL to provider/name, or unset it"))
	}
}
