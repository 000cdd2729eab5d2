package app

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/joho/godotenv"
	"github.com/kelseyhightower/envconfig"

	"github.com/fdegym/fdegym/pkg/userinput"
)

// EnvFile is read from the working folder. Variables that are already set win over it.
const EnvFile = ".env"

const defaultData = ".fdegym"

// Settings are the FDEGYM_* variables. docs/configuration.md describes each.
type Settings struct {
	Data          string `envconfig:"FDEGYM_DATA"`
	ClickHouseURL string `envconfig:"FDEGYM_CLICKHOUSE_URL"`
	NATSURL       string `envconfig:"FDEGYM_NATS_URL"`
	Python        string `envconfig:"FDEGYM_PYTHON"`
	CaseModel     string `envconfig:"FDEGYM_MODEL"`
	// LogLevel is nil unless it is set, since a service says more by default than a command.
	LogLevel *slog.Level `envconfig:"FDEGYM_LOG_LEVEL"`
	Cluster
	Dashboard
}

// Dashboard holds the settings of `view` and of the dashboard service.
type Dashboard struct {
	DashboardAddr  string        `envconfig:"FDEGYM_DASHBOARD_ADDR" default:"127.0.0.1:7878"`
	DashboardURL   string        `envconfig:"FDEGYM_DASHBOARD_URL"`
	DashboardToken string        `envconfig:"FDEGYM_DASHBOARD_TOKEN"`
	Accounts       bool          `envconfig:"FDEGYM_DASHBOARD_ACCOUNTS"`
	Scenarios      []string      `envconfig:"FDEGYM_WORKBENCH_SCENARIOS"`
	RouterModel    string        `envconfig:"FDEGYM_WORKBENCH_ROUTER_MODEL"`
	OpenRuns       uint16        `envconfig:"FDEGYM_WORKBENCH_OPEN_RUNS" default:"2"`
	Idle           time.Duration `envconfig:"FDEGYM_WORKBENCH_IDLE" default:"2h"`
}

// Cluster holds the settings that matter only with FDEGYM_NATS_URL.
type Cluster struct {
	NATSCreds    string        `envconfig:"FDEGYM_NATS_CREDS"`
	NATSCA       string        `envconfig:"FDEGYM_NATS_CA"`
	NATSCert     string        `envconfig:"FDEGYM_NATS_CERT"`
	NATSKey      string        `envconfig:"FDEGYM_NATS_KEY"`
	NATSReplicas uint8         `envconfig:"FDEGYM_NATS_REPLICAS"`
	NATSMaxBytes int64         `envconfig:"FDEGYM_NATS_MAX_BYTES"`
	Heartbeat    time.Duration `envconfig:"FDEGYM_HEARTBEAT" default:"2s"`
	Lease        time.Duration `envconfig:"FDEGYM_LEASE" default:"30s"`
	Linger       time.Duration `envconfig:"FDEGYM_LINGER" default:"5m"`
	Drain        time.Duration `envconfig:"FDEGYM_DRAIN" default:"25s"`
	AdapterSlots uint16        `envconfig:"FDEGYM_ADAPTER_SLOTS"`
	GraderSlots  uint16        `envconfig:"FDEGYM_GRADER_SLOTS"`
	AdminAddr    string        `envconfig:"FDEGYM_ADMIN_ADDR"`
}

// LoadSettings adds EnvFile to the environment, and reads the settings from it.
func LoadSettings() (Settings, error) {
	var settings Settings
	if err := loadEnvFile(); err != nil {
		return settings, err
	}
	unsetEmpty()
	if _, set := os.LookupEnv("FDEGYM_LOG_LEVEL"); set {
		settings.LogLevel = new(slog.Level) // envconfig would decode into the nil pointer
	}
	err := envconfig.Process("", &settings)
	if bad, ok := errors.AsType[*envconfig.ParseError](err); ok {
		err = fmt.Errorf("%s: %w", bad.KeyName, bad.Err)
	}
	if settings.Data == "" {
		settings.Data = defaultData
	}
	return settings, err
}

// unsetEmpty gives an empty setting its default. Templates leave them so, and envconfig would parse it.
func unsetEmpty() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value == "" && strings.HasPrefix(name, "FDEGYM_") {
			_ = os.Unsetenv(name) // the name is valid
		}
	}
}

func loadEnvFile() error {
	// A Python virtual environment often has this name.
	if info, err := os.Stat(EnvFile); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return nil
	}
	text, err := userinput.ReadText(EnvFile, 1<<20)
	if err != nil {
		return err
	}
	variables, err := godotenv.Unmarshal(text)
	if err != nil {
		// The parser's own message quotes the rest of the file, keys included.
		return fmt.Errorf("%s: line %d is not NAME=value", EnvFile, firstBadLine(text))
	}
	for name, value := range variables {
		if _, set := os.LookupEnv(name); !set && name != "" {
			if err := os.Setenv(name, value); err != nil {
				return fmt.Errorf("%s: %s: %w", EnvFile, name, err)
			}
		}
	}
	return nil
}

func firstBadLine(text string) int {
	for i, line := range strings.Split(text, "\n") {
		if _, err := godotenv.Unmarshal(line + "\n"); err != nil {
			return i + 1
		}
	}
	return 1
}
