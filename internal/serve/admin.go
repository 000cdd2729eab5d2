package serve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/fdegym/fdegym/pkg/bus"
)

const probeTimeout = 2 * time.Second

// serveAdmin serves health, readiness and metrics, if they have an address. The process is not
// ready once alive has ended.
func (p *process) serveAdmin(alive context.Context) (stop func(), err error) {
	if p.Settings.AdminAddr == "" {
		return func() {}, nil
	}
	listener, err := net.Listen("tcp", p.Settings.AdminAddr)
	if err != nil {
		return nil, fmt.Errorf("the admin address: %w", err)
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), busMetrics{p.bus})

	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	routes.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if err := p.ready(r.Context(), alive); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	server := &http.Server{Handler: routes, ReadHeaderTimeout: probeTimeout}
	go func() { _ = server.Serve(listener) }() // it ends with stop
	p.Logger.Info("listening", "admin", listener.Addr().String())
	return func() { _ = server.Close() }, nil
}

// ready says what is out of reach, and keeps the details for the log.
func (p *process) ready(ctx, alive context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	if alive.Err() != nil {
		return errors.New("draining")
	}
	if _, err := p.bus.Load(ctx); err != nil {
		return errors.New("JetStream does not answer")
	}
	if p.log != nil {
		if _, err := p.log.HasBlob(ctx, ""); err != nil {
			return errors.New("the log does not answer")
		}
	}
	return nil
}

type busMetrics struct{ bus *bus.Bus }

// Describe sends nothing, which lets Collect leave out what it cannot measure.
func (busMetrics) Describe(chan<- *prometheus.Desc) {}

func (m busMetrics) Collect(metrics chan<- prometheus.Metric) {
	send := func(kind prometheus.ValueType, name, help string, value float64) {
		metrics <- prometheus.MustNewConstMetric(prometheus.NewDesc("fdegym_"+name, help, nil, nil), kind, value)
	}
	counts := m.bus.Counts()
	send(prometheus.CounterValue, "events_published_total", "Events that this process offered to JetStream.", float64(counts.Published))
	send(prometheus.CounterValue, "events_recorded_total", "Events that this process wrote to the log.", float64(counts.Recorded))
	send(prometheus.CounterValue, "retries_total", "Calls to NATS or the log that had to be made again.", float64(counts.Retries))
	send(prometheus.GaugeValue, "jobs", "Attempts and gradings that this process has now.", float64(counts.Working))

	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	if load, err := m.bus.Load(ctx); err == nil {
		send(prometheus.GaugeValue, "events_unrecorded", "Events of the whole deployment that are not in the log yet.", float64(load.Unrecorded))
		send(prometheus.GaugeValue, "stream_bytes", "Size of the events in JetStream.", float64(load.Bytes))
	}
}
