package fakecloud

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"regexp"
	"sync"
	"time"
)

// Vendor is one vendor's part of a cloud, and the http.Handler for its API.
// Declare every table and route before the first request.
type Vendor struct {
	cloud   *Cloud
	name    string
	kinds   map[Kind]kindInfo
	streams map[string]*rand.ChaCha8
	offers  map[Kind]func(name string) bool
	routes  []*Route
	router  func() *http.ServeMux
	// unserved may be nil.
	unserved *regexp.Regexp

	// Guarded by the cloud's lock.
	server   *http.Server
	listener net.Listener
	pipes    *pipes
	url      string
}

type kindInfo struct {
	make   func(Draft) (*Entry, error)
	delays map[Verb]time.Duration
	shape  Shape
}

// AddVendor adds a vendor under a name that the cloud does not have yet.
func (c *Cloud) AddVendor(name string) *Vendor {
	v := &Vendor{cloud: c, name: name, kinds: map[Kind]kindInfo{}, streams: map[string]*rand.ChaCha8{}}
	v.offers = map[Kind]func(string) bool{}
	v.router = sync.OnceValue(v.newRouter)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.vendors = append(c.vendors, v)
	return v
}

// Do runs work as one operation, for fixtures and switches. What it adds is
// BySomeone. It must not be called from inside another operation.
func (v *Vendor) Do(work func()) {
	c := v.cloud
	_ = c.operate(c.someone(nil), func() error { // this work cannot fail
		work()
		return nil
	})
}

// Now returns the time of the running operation, in UTC and whole seconds.
func (v *Vendor) Now() time.Time {
	now := v.cloud.op.now
	if v.cloud.opts.WallTime {
		now = time.Now()
	}
	return now.UTC().Truncate(time.Second)
}

// URL returns the vendor's base URL. The first call starts a listener on
// loopback, which Cloud.Close stops.
func (v *Vendor) URL() (string, error) {
	v.cloud.mu.Lock()
	defer v.cloud.mu.Unlock()
	if v.cloud.closed {
		return "", errors.New("the fake cloud is closed")
	}
	if url := cmp.Or(v.cloud.opts.URL, v.url); url != "" {
		return url, nil
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", fmt.Errorf("starting the fake %s API: %w", v.name, err)
	}
	server := &http.Server{Handler: v.cloud.opts.Around(v), ReadHeaderTimeout: time.Minute}
	// net/http silently repeats a dropped GET on a reused connection.
	server.SetKeepAlivesEnabled(false)
	v.server, v.listener, v.pipes, v.url = server, listener, newPipes(listener.Addr()), "http://"+listener.Addr().String()
	for _, l := range []net.Listener{v.listener, v.pipes} {
		go func() { _ = server.Serve(l) }() // it returns when stop closes the server
	}
	return v.url, nil
}

func (v *Vendor) stop() {
	v.cloud.mu.Lock()
	server, listener, pipes := v.server, v.listener, v.pipes
	v.cloud.mu.Unlock()
	if server != nil {
		// The server knows of a listener only once Serve has begun. An
		// error can only say that it is closed already.
		_ = errors.Join(server.Close(), listener.Close(), pipes.Close())
	}
}
