package process

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"time"

	"github.com/seatrial/seatrial/internal/ports"
	"github.com/seatrial/seatrial/internal/profile"
)

// Launcher starts an operator. The context bounds the start alone.
type Launcher func(context.Context, Launch) (Process, error)

// Launch is one start of an operator.
type Launch struct {
	Profile *profile.Profile
	// Args and Env have their variables filled in. Env is the whole environment.
	Args []string
	Env  map[string]string
	// Home is a folder that the operator must find at this same path, with the files in it.
	Home string
	// Log takes its standard output and standard error.
	Log io.Writer
}

// Process is a running operator.
type Process interface {
	// PID is its process ID on this machine, or zero if it has none there.
	PID() int
	// Wait returns once it has ended and all its log is written, and says how it ended, such as "exit status 1".
	Wait() string
	// Kill ends it with no warning and clears up after it. It returns once it is dead.
	Kill()
}

// instance is the operator from one start until it is killed.
type instance struct {
	process Process
	began   time.Time
	// ctx ends with the instance, and with that all its requests.
	ctx    context.Context
	cancel context.CancelFunc
	// proxy is its way to the API server. A later instance has another.
	proxy        *httptest.Server
	home         string
	reservations []io.Closer
	webhookPort  string
	// up is set once it watches something and serves its webhooks.
	up atomic.Bool

	watches []*watch
	// changes counts those made while it runs, and lastShown is the watch that passed one on last.
	changes   int
	lastShown atomic.Pointer[watch]

	// exited closes when the process has, and ending then says how.
	exited chan struct{}
	ending string
}

func (run *instance) hasExited() bool {
	select {
	case <-run.exited:
		return true
	default:
		return false
	}
}

func (run *instance) kill() {
	if run.process != nil {
		run.process.Kill()
		<-run.exited
	}
	run.cancel()
	// The test server's own Close would wait for the request in the middle of which the operator is being killed.
	_ = run.proxy.Config.Close()
	for _, reservation := range run.reservations {
		_ = reservation.Close()
	}
	_ = os.RemoveAll(run.home) // What is left goes with the control plane.
}

func (run *instance) webhookAddress() string {
	return net.JoinHostPort(ports.Loopback, run.webhookPort)
}

// servesWebhooks shakes hands, since a bare connection would leave an error in the operator's log.
func (run *instance) servesWebhooks() bool {
	connection, err := tls.DialWithDialer(&net.Dialer{Timeout: time.Second}, "tcp", run.webhookAddress(), servingCert().trust)
	return err == nil && connection.Close() == nil
}
