// Command manager runs the operator as an ordinary controller manager.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"go.uber.org/zap/zapcore"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/seatrial/seatrial/cmd/manager/internal/election"
	"github.com/seatrial/seatrial/operator"
)

func main() {
	s, err := parseFlags(flag.CommandLine, os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "manager:", err)
		os.Exit(2)
	}
	logger := zap.New(zap.UseFlagOptions(&s.logging), withoutStackTraces)
	ctrl.SetLogger(logger)
	klog.SetLogger(logger)
	if err := run(ctrl.SetupSignalHandler(), s); err != nil {
		fmt.Fprintln(os.Stderr, "manager:", err)
		os.Exit(1)
	}
}

// withoutStackTraces keeps a cloud's refusal, which is logged as an error, to one line.
func withoutStackTraces(o *zap.Options) {
	if o.StacktraceLevel == nil {
		o.StacktraceLevel = zapcore.PanicLevel
	}
}

func run(ctx context.Context, s *settings) error {
	restConfig, err := ctrl.GetConfig()
	if err != nil {
		return fmt.Errorf("finding the cluster (try --kubeconfig): %w", err)
	}
	installed, err := discover(restConfig)
	if err != nil {
		return err
	}
	chosen, err := s.choose(installed)
	if err != nil {
		return err
	}
	mgr, err := newManager(restConfig, s, chosen)
	if err != nil {
		return err
	}
	tracing, stopTracing, err := startTracing(ctx)
	if err != nil {
		return err
	}
	defer stopTracing()

	for _, f := range chosen {
		if err := f.setup(ctx, mgr, operator.Options{WatchFilter: s.watchFilter, TracerProvider: tracing}, s); err != nil {
			return fmt.Errorf("family %s: %w", f.name, err)
		}
	}
	if err := errors.Join(mgr.AddHealthzCheck("ping", healthz.Ping), mgr.AddReadyzCheck("ping", healthz.Ping)); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

func discover(restConfig *rest.Config) (meta.RESTMapper, error) {
	httpClient, err := rest.HTTPClientFor(restConfig)
	if err != nil {
		return nil, err
	}
	return apiutil.NewDynamicRESTMapper(restConfig, httpClient)
}

func newManager(restConfig *rest.Config, s *settings, chosen []family) (ctrl.Manager, error) {
	options := ctrl.Options{
		Scheme:                        runtime.NewScheme(),
		Controller:                    config.Controller{MaxConcurrentReconciles: s.concurrency},
		Metrics:                       metrics.Options{BindAddress: s.metricsAddress},
		HealthProbeBindAddress:        s.probeAddress,
		LeaderElection:                s.leaderElect,
		LeaderElectionID:              election.LeaseName,
		LeaderElectionReleaseOnCancel: true,
	}
	if s.leaderElect {
		lock, err := s.newLock(restConfig, chosen)
		if err != nil {
			return nil, err
		}
		options.LeaderElectionResourceLockInterface = lock
	}
	if s.namespace != "" {
		options.Cache.DefaultNamespaces = map[string]cache.Config{s.namespace: {}}
	}
	for _, f := range families {
		if err := f.addToScheme(options.Scheme); err != nil {
			return nil, fmt.Errorf("family %s: %w", f.name, err)
		}
	}
	return ctrl.NewManager(restConfig, options)
}
