package clickhouse

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"

	client "github.com/ClickHouse/clickhouse-go/v2"

	"github.com/fdegym/fdegym/pkg/version"
)

// DefaultDatabase holds the log when the URL names no database.
const DefaultDatabase = "fdegym"

// ErrBadURL is wrapped by Open when it cannot tell from the URL where to connect.
var ErrBadURL = errors.New("bad ClickHouse URL")

var (
	// An unescaped /, ? or # in a password would turn part of it into a host name, which errors show.
	strayAt           = regexp.MustCompile(`[/?#].*@`)
	passwordParameter = regexp.MustCompile(`password=[^&]*`)
	errEscape         = fmt.Errorf("%w: percent-encode the special characters in its user and password (@ is %%40, / is %%2F)", ErrBadURL)
)

// parseURL never quotes a password in its errors.
func parseURL(url string) (*client.Options, error) {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(url), "://")
	if scheme = strings.ToLower(scheme); scheme != "clickhouse" && scheme != "tcp" {
		return nil, fmt.Errorf("%w: write clickhouse://USER:PASSWORD@HOST:9000/DATABASE, with the port of the native protocol; "+
			"add ?secure=true for TLS", ErrBadURL)
	}
	if strayAt.MatchString(rest) {
		return nil, errEscape
	}
	public := passwordParameter.ReplaceAllString(rest[strings.LastIndex(rest, "@")+1:], "")
	if _, err := client.ParseDSN(scheme + "://" + public); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadURL, err)
	}
	options, err := client.ParseDSN(scheme + "://" + rest)
	if err != nil {
		return nil, errEscape
	}
	setDefaults(options)
	return options, nil
}

func setDefaults(options *client.Options) {
	port := "9000"
	if options.TLS != nil {
		port = "9440"
	}
	for i, address := range options.Addr {
		if _, _, err := net.SplitHostPort(address); err != nil {
			options.Addr[i] = net.JoinHostPort(strings.Trim(address, "[]"), port)
		}
	}
	options.Auth.Database = cmp.Or(options.Auth.Database, DefaultDatabase)
	options.DialTimeout = cmp.Or(options.DialTimeout, dialTimeout)
	options.MaxOpenConns = cmp.Or(options.MaxOpenConns, maxConnections)
	options.ClientInfo.Products = append(options.ClientInfo.Products, struct{ Name, Version string }{"fdegym", version.Product})
}
