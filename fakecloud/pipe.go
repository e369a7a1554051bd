package fakecloud

import (
	"net"
	"sync"
)

// Dial connects to the vendor that listens at HOST:PORT, within this process. Each call is a connection of its
// own, and over TCP a long run would spend much of its time on them, and could use up the machine's ports.
// It returns nil if no vendor of this cloud is there.
func (c *Cloud) Dial(address string) net.Conn {
	var found *pipes
	c.mu.Lock()
	for _, v := range c.vendors {
		if v.url == "http://"+address {
			found = v.pipes
		}
	}
	c.mu.Unlock()
	if found == nil {
		return nil
	}
	client, server := net.Pipe()
	select {
	case found.incoming <- server:
		return client
	case <-found.closed:
		return nil
	}
}

// pipes is a listener for the connections that Dial makes.
type pipes struct {
	address  net.Addr
	incoming chan net.Conn
	closed   chan struct{}
	once     sync.Once
}

func newPipes(address net.Addr) *pipes {
	return &pipes{address: address, incoming: make(chan net.Conn), closed: make(chan struct{})}
}

func (p *pipes) Addr() net.Addr { return p.address }

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case connection := <-p.incoming:
		return connection, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Close() error {
	p.once.Do(func() { close(p.closed) })
	return nil
}
