package fakecloud

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

// listeners serves each vendor on a port of its own, from when it is first asked for its URL.
type listeners struct {
	config config

	mu       sync.Mutex
	byVendor map[*Vendor]*listener
	closed   bool
}

// listener serves one vendor, over TCP and over pipes within the process.
type listener struct {
	server *http.Server
	tcp    net.Listener
	pipes  *pipes
}

func (ls *listeners) urlOf(v *Vendor) (string, error) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if ls.closed {
		return "", errors.New("the fake cloud is closed")
	}
	if ls.config.URL != "" {
		return ls.config.URL, nil
	}
	if ls.byVendor[v] == nil {
		started, err := listen(ls.config.Around(v))
		if err != nil {
			return "", fmt.Errorf("starting the fake %s API: %w", v.name, err)
		}
		ls.byVendor[v] = started
	}
	return "http://" + ls.byVendor[v].tcp.Addr().String(), nil
}

func listen(handler http.Handler) (*listener, error) {
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	l := &listener{server: &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}, tcp: tcp, pipes: newPipes(tcp.Addr())}
	// net/http silently repeats a dropped GET on a reused connection.
	l.server.SetKeepAlivesEnabled(false)
	for _, source := range []net.Listener{l.tcp, l.pipes} {
		go func() { _ = l.server.Serve(source) }() // It returns when the server is closed.
	}
	return l, nil
}

// dial returns nil if no vendor listens at the address.
func (ls *listeners) dial(address string) net.Conn {
	for _, l := range ls.all() {
		if l.tcp.Addr().String() == address {
			return l.pipes.dial()
		}
	}
	return nil
}

func (ls *listeners) all() []*listener {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	return slices.Collect(maps.Values(ls.byVendor))
}

func (ls *listeners) close() {
	ls.mu.Lock()
	ls.closed = true
	ls.mu.Unlock()
	for _, l := range ls.all() {
		// The server knows of a listener only once Serve has begun. An
		// error can only say that it is closed already.
		_ = errors.Join(l.server.Close(), l.tcp.Close(), l.pipes.Close())
	}
}

// pipes is a listener for the connections that are made within the process.
type pipes struct {
	address  net.Addr
	incoming chan net.Conn
	closed   chan struct{}
	once     sync.Once
}

func newPipes(address net.Addr) *pipes {
	return &pipes{address: address, incoming: make(chan net.Conn), closed: make(chan struct{})}
}

// dial returns nil once the pipes are closed.
func (p *pipes) dial() net.Conn {
	client, server := net.Pipe()
	select {
	case p.incoming <- server:
		return client
	case <-p.closed:
		return nil
	}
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
