package main

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// discovery serves the kinds whose names contain none of the missing words.
type discovery struct {
	meta.RESTMapper
	missing []string
	err     error
}

func (d discovery) RESTMapping(kind schema.GroupKind, _ ...string) (*meta.RESTMapping, error) {
	if slices.ContainsFunc(d.missing, func(word string) bool { return strings.Contains(kind.String(), word) }) {
		return nil, &meta.NoKindMatchError{GroupKind: kind}
	}
	return &meta.RESTMapping{}, d.err
}

func TestChoose(t *testing.T) {
	const garden = "--garden-kubeconfig=a --seed-name=a"
	for _, tc := range []struct{ args, missing, want string }{
		{"", "", "stackit,linode,corecluster,clusterstack"},
		{"", "ClusterClass", "stackit,linode,corecluster"},
		{garden, "clusterstack", "stackit,linode,corecluster,shootstatus"},
		{garden, "clusterstack LinodeVPC openshift gardener", "stackit"},
		{garden, "x-k8s.io", "shootstatus"},
		{garden + " --namespace=a", "clusterstack", "stackit,linode"},
		{"--namespace=a --core-cluster-namespace=a", "clusterstack infrastructure.cluster", "corecluster"},
		{"--controllers=linode", "", "linode"},
		{"--controllers=linode,stackit", "LinodeVPC", "cannot run linode: the kind LinodeVPC.infrastructure.cluster.x-k8s.io is not installed"},
		{"", ".", "no family of controllers can run here: install the CRDs of one, as the log says"},
	} {
		s, err := parse(strings.Fields(tc.args)...)
		if err != nil {
			t.Fatal(err)
		}
		chosen, err := s.choose(discovery{missing: strings.Fields(tc.missing)})
		got := familyNames(chosen, ",")
		if err != nil {
			got = err.Error()
		}
		if got != tc.want {
			t.Errorf("%q without %q: got %q, want %q", tc.args, tc.missing, got, tc.want)
		}
	}
}

func TestFailedDiscoveryIsNotAMissingCRD(t *testing.T) {
	down := errors.New("connection refused")
	if _, err := (&settings{}).choose(discovery{err: down}); !errors.Is(err, down) {
		t.Errorf("got %v", err)
	}
}
