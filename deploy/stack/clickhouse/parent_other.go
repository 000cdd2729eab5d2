//go:build !linux

package clickhouse

import "syscall"

// tiedToParent has no means here: killing this process outright leaves the server running.
func tiedToParent() *syscall.SysProcAttr { return nil }
