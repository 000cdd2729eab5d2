//go:build !linux

package pyhost

import (
	"net"
	"strconv"
)

func listensOn(_, port int) bool {
	conn, err := net.Dial("tcp", "127.0.0.1:"+strconv.Itoa(port))
	if err == nil {
		_ = conn.Close()
	}
	return err == nil
}

// listeningPorts has nothing to find: there is no sandbox here to open them in.
func listeningPorts(int) []int { return nil }
