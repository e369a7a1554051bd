// Package ports finds free ports for the programs that the harness starts.
package ports

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strconv"
)

// Loopback is the address on which they listen.
const Loopback = "127.0.0.1"

// The kernel hands out ports from 32768 up, so nobody gets one of these by
// chance between our choosing it and the server's binding it.
const firstPort, portCount = 20000, 10000

// Reserve finds a free TCP port, and holds the UDP port of the same number
// to keep other reservations off it, those of other processes too.
func Reserve() (port string, reservation io.Closer, err error) {
	start := rand.IntN(portCount)
	for i := range portCount {
		port = strconv.Itoa(firstPort + (start+i)%portCount)
		address := net.JoinHostPort(Loopback, port)
		if reservation, err = net.ListenPacket("udp", address); err != nil {
			continue
		}
		var probe net.Listener
		if probe, err = net.Listen("tcp", address); err == nil {
			_ = probe.Close()
			return port, reservation, nil
		}
		_ = reservation.Close()
	}
	return "", nil, fmt.Errorf("no free port from %d to %d: %w", firstPort, firstPort+portCount-1, err)
}
