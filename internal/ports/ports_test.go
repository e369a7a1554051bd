package ports

import (
	"net"
	"syscall"
	"testing"

	"github.com/onsi/gomega"
)

func TestAReservedPortIsFreeForTCPAndTakenForOtherReservations(t *testing.T) {
	g := gomega.NewWithT(t)
	port, reservation, err := Reserve()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	defer func() { _ = reservation.Close() }()
	g.Expect(net.LookupPort("tcp", port)).To(gomega.BeNumerically("<", 32768))
	listener, err := net.Listen("tcp", net.JoinHostPort(Loopback, port))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(listener.Close()).To(gomega.Succeed())
	_, err = net.ListenPacket("udp", net.JoinHostPort(Loopback, port))
	g.Expect(err).To(gomega.MatchError(syscall.EADDRINUSE))
}
