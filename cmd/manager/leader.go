package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/uuid"
	coordinationv1 "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/rest"

	"github.com/seatrial/seatrial/cmd/manager/internal/election"
)

const (
	podNamespaceFile = "/var/run/secrets/kubernetes.io/serviceaccount/namespace"
	// leaseTimeout is half the time that a leader has to renew its claim, so one hung request does not unseat it.
	leaseTimeout = 5 * time.Second
)

// work describes what the manager reconciles when it runs those families.
func (s *settings) work(chosen []family) election.Work {
	work := election.Work{Families: map[string]string{}, WatchFilter: s.watchFilter}
	for _, f := range chosen {
		work.Families[f.name] = s.namespace
		if f.clusterWide {
			work.Families[f.name] = ""
		}
	}
	return work
}

func (s *settings) newLock(restConfig *rest.Config, chosen []family) (*election.Lock, error) {
	namespace := s.leaderElectionNamespace
	if namespace == "" {
		text, err := os.ReadFile(podNamespaceFile)
		if err != nil {
			return nil, fmt.Errorf("outside a pod, --leader-elect needs --leader-election-namespace: %w", err)
		}
		namespace = strings.TrimSpace(string(text))
	}
	host, err := os.Hostname()
	if err != nil {
		return nil, err
	}
	restConfig = rest.AddUserAgent(rest.CopyConfig(restConfig), "leader-election")
	restConfig.Timeout = leaseTimeout
	client, err := coordinationv1.NewForConfig(restConfig)
	if err != nil {
		return nil, err
	}
	return &election.Lock{Leases: client.Leases(namespace), Holder: host + "_" + string(uuid.NewUUID()), Work: s.work(chosen)}, nil
}
