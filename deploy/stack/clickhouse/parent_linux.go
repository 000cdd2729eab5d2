package clickhouse

import "syscall"

// tiedToParent makes the server die even when this process is killed outright.
func tiedToParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
