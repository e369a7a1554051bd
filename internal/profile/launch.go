package profile

import (
	"context"
	"io"
	"regexp"
)

// The variables that are filled in, in a profile's arguments and environment.
const (
	Kubeconfig     = "KUBECONFIG"
	CloudURL       = "CLOUD_URL"
	CloudToken     = "CLOUD_TOKEN"
	FreePort       = "FREE_PORT"
	WebhookCertDir = "WEBHOOK_CERT_DIR"
	WebhookPort    = "WEBHOOK_PORT"
)

var (
	variables = []string{Kubeconfig, CloudURL, CloudToken, FreePort, WebhookCertDir, WebhookPort}
	reference = regexp.MustCompile(`\$\{([^}]*)\}`)
)

// Expand fills in the variables of a text. It asks for the value once for each mention.
func Expand(text string, value func(variable string) string) string {
	return reference.ReplaceAllStringFunc(text, func(found string) string { return value(found[2 : len(found)-1]) })
}

// Launcher starts the operator of a profile. The context bounds the start alone.
type Launcher func(context.Context, Launch) (Process, error)

// Launch is one start of an operator.
type Launch struct {
	Profile *Profile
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
