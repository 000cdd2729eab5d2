package pyhost

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

func listensOn(pid, port int) bool { return slices.Contains(listeningPorts(pid), port) }

// listeningPorts lists the TCP ports on which a process or its descendants listen. A process that
// ends meanwhile is passed over.
func listeningPorts(pid int) []int {
	sockets := map[string]bool{}
	collectSockets(strconv.Itoa(pid), sockets)
	if len(sockets) == 0 {
		return nil
	}
	const local, state, inode, listening = 1, 3, 9, "0A"
	var ports []int
	for _, table := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		text, _ := os.ReadFile(table)
		for line := range strings.Lines(string(text)) {
			if fields := strings.Fields(line); len(fields) > inode && fields[state] == listening && sockets[fields[inode]] {
				_, hex, _ := strings.Cut(fields[local], ":")
				port, _ := strconv.ParseUint(hex, 16, 16)
				ports = append(ports, int(port))
			}
		}
	}
	return ports
}

func collectSockets(pid string, sockets map[string]bool) {
	descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%s/fd/*", pid))
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(descriptor)
		if inode, isSocket := strings.CutPrefix(target, "socket:["); isSocket && !isUnixSocket(descriptor) {
			sockets[strings.TrimSuffix(inode, "]")] = true
		}
	}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%s/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			collectSockets(child, sockets)
		}
	}
}

// isUnixSocket saves most cases from reading the TCP tables, for which the kernel takes milliseconds.
func isUnixSocket(descriptor string) bool {
	protocol := make([]byte, 32)
	size, err := unix.Getxattr(descriptor, "system.sockprotoname", protocol)
	return err == nil && strings.HasPrefix(string(protocol[:size]), "UNIX")
}
