package pipeline

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/pkg/bus"
)

// Connect joins the cluster's NATS in a role. Each role gets its replies under a prefix of its
// own, so that a server can keep one from reading another's.
func Connect(ctx context.Context, a *app.App, role string) (*bus.Bus, error) {
	s := a.Settings
	if err := checkCluster(s); err != nil {
		return nil, app.BadInput(err)
	}
	options := []nats.Option{nats.Name("fdegym " + role), nats.CustomInboxPrefix("_INBOX." + role)}
	if s.NATSCreds != "" {
		options = append(options, nats.UserCredentials(s.NATSCreds))
	}
	if s.NATSCA != "" {
		options = append(options, nats.RootCAs(s.NATSCA))
	}
	if s.NATSCert != "" {
		options = append(options, nats.ClientCert(s.NATSCert, s.NATSKey))
	}
	b, err := bus.Connect(ctx, s.NATSURL, bus.Options{
		Heartbeat: s.Heartbeat, Lease: s.Lease, Drain: s.Drain, Linger: s.Linger,
		Replicas: int(s.NATSReplicas), MaxBytes: s.NATSMaxBytes, Logger: a.Logger,
	}, options...)
	if errors.Is(err, nats.ErrPermissionViolation) {
		return nil, app.BadInput(fmt.Errorf("this NATS user may not act as %q; name one that may in FDEGYM_NATS_URL or FDEGYM_NATS_CREDS: %w", role, err))
	}
	return b, err
}

func checkCluster(s app.Settings) error {
	for address := range strings.SplitSeq(s.NATSURL, ",") {
		if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		// The parser's own message would quote the password.
		if parsed, err := url.Parse(address); err != nil || parsed.Hostname() == "" {
			return errors.New("FDEGYM_NATS_URL: expected nats://[USER:PASSWORD@]HOST:PORT, or several with commas between")
		}
	}
	for name, path := range map[string]string{"CREDS": s.NATSCreds, "CA": s.NATSCA, "CERT": s.NATSCert, "KEY": s.NATSKey} {
		// The value is not quoted, since it may be the secret itself.
		if _, err := os.Stat(path); path != "" && err != nil {
			return fmt.Errorf("FDEGYM_NATS_%s must be the path of a file: %w", name, errors.Unwrap(err))
		}
	}
	switch {
	case s.Heartbeat <= 0 || s.Lease < 3*s.Heartbeat:
		return errors.New("FDEGYM_LEASE must be at least three times FDEGYM_HEARTBEAT, which must be above 0")
	case s.Linger <= 0 || s.Drain < 0 || s.NATSMaxBytes < 0:
		return errors.New("FDEGYM_LINGER must be above 0, and FDEGYM_DRAIN and FDEGYM_NATS_MAX_BYTES at least 0")
	case (s.NATSCert == "") != (s.NATSKey == ""):
		return errors.New("FDEGYM_NATS_CERT and FDEGYM_NATS_KEY go together")
	}
	return nil
}
