package main

import (
	"context"
	"errors"
	"flag"
	"os"
	"strings"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/clusterstack"
)

// stackSettings are the flags of the clusterstack family.
type stackSettings struct {
	oci, local  bool
	releaseDir  string
	certDir     string
	webhookHost string
	webhookPort int
}

func (s *stackSettings) bind(flags *flag.FlagSet) {
	flags.Func("source", "clusterstack: where releases are published, github or oci (default github)", func(name string) error {
		s.oci = strings.EqualFold(name, "oci")
		if !s.oci && !strings.EqualFold(name, "github") {
			return errors.New("choose github or oci")
		}
		return nil
	})
	flags.BoolVar(&s.local, "local", false, "clusterstack: read releases from --release-dir in place of --source")
	flags.StringVar(&s.releaseDir, "release-dir", "/tmp/downloads", "clusterstack: with --local, the folder that holds cluster-stacks/RELEASE/")
	flags.StringVar(&s.certDir, "webhook-cert-dir", "", "clusterstack: serve the webhooks with tls.crt and tls.key from this folder (default no webhooks)")
	flags.StringVar(&s.webhookHost, "webhook-host", "", "clusterstack: the address to serve the webhooks on (default all)")
	flags.IntVar(&s.webhookPort, "webhook-port", webhook.DefaultPort, "clusterstack: the port to serve the webhooks on")
}

func (s *stackSettings) options() clusterstack.Options {
	env := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	switch {
	case s.local:
		return clusterstack.Options{Folder: os.DirFS(s.releaseDir)}
	case s.oci:
		return clusterstack.Options{OCI: &clusterstack.OCI{
			Registry: env("OCI_REGISTRY"), Repository: env("OCI_REPOSITORY"),
			Username: env("OCI_USERNAME"), Password: env("OCI_PASSWORD"), AccessToken: env("OCI_ACCESS_TOKEN"),
		}}
	}
	return clusterstack.Options{GitHub: &clusterstack.GitHub{
		URL: env("GIT_API_URL"), Owner: env("GIT_ORG_NAME"), Repository: env("GIT_REPOSITORY_NAME"), Token: env("GIT_ACCESS_TOKEN"),
	}}
}

func setupClusterStack(ctx context.Context, mgr ctrl.Manager, shared operator.Options, s *settings) error {
	options := s.stacks.options()
	if err := clusterstack.Setup(ctx, mgr, shared, options); err != nil || s.stacks.certDir == "" {
		return err
	}
	server := webhook.NewServer(webhook.Options{CertDir: s.stacks.certDir, Host: s.stacks.webhookHost, Port: s.stacks.webhookPort})
	for path, handler := range clusterstack.Webhooks(mgr.GetScheme(), mgr.GetAPIReader(), options) {
		server.Register(path, handler)
	}
	return errors.Join(mgr.Add(server), mgr.AddReadyzCheck("webhooks", server.StartedChecker()))
}
