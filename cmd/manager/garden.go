package main

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/shootstatus"
)

func gardenObstacle(s *settings) error {
	switch {
	case s.gardenKubeconfig == "":
		return errors.New("it needs --garden-kubeconfig and --seed-name")
	case s.namespace != "":
		return errors.New("it reads Workers in every namespace, which --namespace rules out")
	}
	return nil
}

func setupShootStatus(ctx context.Context, mgr ctrl.Manager, shared operator.Options, s *settings) error {
	garden, err := addGarden(mgr, s.gardenKubeconfig)
	if err != nil {
		return fmt.Errorf("the garden cluster of %s: %w", s.gardenKubeconfig, err)
	}
	return shootstatus.Setup(ctx, mgr, shared, shootstatus.Options{Garden: garden, SeedName: s.seedName, ConcurrentSyncs: s.shootConcurrency})
}

func addGarden(mgr ctrl.Manager, kubeconfig string) (cluster.Cluster, error) {
	// The usual loader would take an empty file to mean the pod's own cluster.
	file, err := (&clientcmd.ClientConfigLoadingRules{ExplicitPath: kubeconfig}).Load()
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.NewDefaultClientConfig(*file, nil).ClientConfig()
	if err != nil {
		return nil, err
	}
	// As for the manager's own cluster, the API server does the rate limiting.
	config.QPS = -1
	garden, err := cluster.New(config, func(o *cluster.Options) { o.Scheme = mgr.GetScheme() })
	if err != nil {
		return nil, err
	}
	if err := requireKinds(garden.GetRESTMapper(), "Shoot.core.gardener.cloud"); err != nil {
		return nil, err
	}
	return garden, mgr.Add(garden)
}
