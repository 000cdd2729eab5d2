package app

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"strings"

	"github.com/joho/godotenv"
	"github.com/kelseyhightower/envconfig"

	"github.com/fdegym/fdegym/pkg/userinput"
)

// EnvFile is read from the working folder. Variables that are already set win over it.
const EnvFile = ".env"

const defaultData = ".fdegym"

// Settings are the FDEGYM_* variables. docs/configuration.md describes each.
type Settings struct {
	Data          string     `envconfig:"FDEGYM_DATA"`
	ClickHouseURL string     `envconfig:"FDEGYM_CLICKHOUSE_URL"`
	NATSURL       string     `envconfig:"FDEGYM_NATS_URL"`
	Python        string     `envconfig:"FDEGYM_PYTHON"`
	CaseModel     string     `envconfig:"FDEGYM_MODEL"`
	LogLevel      slog.Level `envconfig:"FDEGYM_LOG_LEVEL" default:"warn"`
}

// LoadSettings adds EnvFile to the environment, and reads the settings from it.
func LoadSettings() (Settings, error) {
	var settings Settings
	if err := loadEnvFile(); err != nil {
		return settings, err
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
