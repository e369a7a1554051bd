package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/seatrial/seatrial/operator/corecluster"
	"github.com/seatrial/seatrial/operator/shootstatus"
)

// settings are the command line, apart from --kubeconfig, which controller-runtime reads.
type settings struct {
	// controllers is nil unless --controllers names them.
	controllers             []family
	namespace, watchFilter  string
	probeAddress            string
	metricsAddress          string
	leaderElect             bool
	leaderElectionNamespace string
	concurrency             int
	logging                 zap.Options

	coreClusterNamespace       string
	gardenKubeconfig, seedName string
	shootConcurrency           int
	stacks                     stackSettings
}

func parseFlags(flags *flag.FlagSet, args []string) (*settings, error) {
	s := &settings{}
	flags.Func("controllers", "the families to run, separated by commas, from "+familyNames(families, ", ")+" (default those whose CRDs are installed)", func(list string) (err error) {
		s.controllers, err = chooseFamilies(list)
		return err
	})
	flags.StringVar(&s.namespace, "namespace", "", "reconcile only this namespace (default all)")
	flags.StringVar(&s.watchFilter, "watch-filter", "", "reconcile only objects whose label cluster.x-k8s.io/watch-filter has this value")
	flags.StringVar(&s.probeAddress, "health-probe-bind-address", ":8081", "where to serve /healthz and /readyz; 0 for nowhere")
	flags.StringVar(&s.metricsAddress, "metrics-bind-address", "0", "where to serve /metrics over HTTP; 0 for nowhere")
	flags.BoolVar(&s.leaderElect, "leader-elect", false, "wait while another manager has some of the same work")
	flags.StringVar(&s.leaderElectionNamespace, "leader-election-namespace", "", "where to keep the Lease (default the pod's namespace)")
	flags.IntVar(&s.concurrency, "concurrency", 10, "how many objects of each kind to reconcile at once")
	flags.StringVar(&s.coreClusterNamespace, "core-cluster-namespace", corecluster.DefaultNamespace, "corecluster: where the Cluster and its infrastructure cluster are")
	flags.StringVar(&s.gardenKubeconfig, "garden-kubeconfig", "", "shootstatus: the kubeconfig file of the garden cluster")
	flags.StringVar(&s.seedName, "seed-name", "", "shootstatus: the name of this cluster in the Shoots' spec.seedName")
	flags.IntVar(&s.shootConcurrency, "shoot-concurrency", shootstatus.DefaultConcurrentSyncs, "shootstatus: how many Shoots to reconcile at once")
	s.stacks.bind(flags)
	s.logging.BindFlags(flags)
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if flags.NArg() > 0 {
		return nil, fmt.Errorf("unexpected argument %q: see --help", flags.Arg(0))
	}
	return s, s.check()
}

func (s *settings) check() error {
	switch {
	case s.concurrency < 1 || s.shootConcurrency < 1:
		return errors.New("--concurrency and --shoot-concurrency must be at least 1")
	case s.coreClusterNamespace == "":
		return errors.New("--core-cluster-namespace cannot be empty")
	case (s.gardenKubeconfig == "") != (s.seedName == ""):
		return errors.New("--garden-kubeconfig and --seed-name go together")
	}
	for _, f := range s.controllers {
		if err := f.ruledOut(s); err != nil {
			return fmt.Errorf("cannot run %s: %w", f.name, err)
		}
	}
	return nil
}

func chooseFamilies(list string) ([]family, error) {
	var wanted []string
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		name = strings.TrimSpace(name)
		if !slices.ContainsFunc(families, func(f family) bool { return f.name == name }) {
			return nil, fmt.Errorf("unknown family %q: choose from %s", name, familyNames(families, ", "))
		}
		wanted = append(wanted, name)
	}
	return slices.DeleteFunc(slices.Clone(families), func(f family) bool { return !slices.Contains(wanted, f.name) }), nil
}

func familyNames(of []family, separator string) string {
	var names []string
	for _, f := range of {
		names = append(names, f.name)
	}
	return strings.Join(names, separator)
}
