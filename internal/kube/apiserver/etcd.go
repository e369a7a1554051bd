package apiserver

import (
	"slices"
	"strings"
)

// This file holds what is assumed of the API server's keys in etcd, which are no part of its API.
// docs/upgrading.md lists the tests that pin it.

const (
	registry        = "/registry/"
	crdPrefix       = registry + "apiextensions.k8s.io/customresourcedefinitions/"
	namespacePrefix = registry + "namespaces/"
	policyPrefix    = registry + "validatingadmissionpolicies/"
	bindingPrefix   = registry + "validatingadmissionpolicybindings/"
)

// housekeeping is where, under the registry, the API server writes of its own accord and at times of its own.
var housekeeping = []string{
	"apiregistration.k8s.io/", "configmaps/kube-system/extension-apiserver-authentication",
	"configmaps/kube-system/kube-apiserver-", "endpointslices/default/kubernetes", "flowschemas/",
	"ipaddresses/", "leases/kube-system/apiserver-", "masterleases/", "peerserverleases/",
	"prioritylevelconfigurations/", "ranges/", "servicecidrs/",
	"services/endpoints/default/kubernetes", "services/specs/default/kubernetes",
}

// isHousekeeping reports whether a key is the API server's own, so that the mirror leaves it out.
func isHousekeeping(key string) bool {
	rest, inRegistry := strings.CutPrefix(key, registry)
	return !inRegistry || slices.ContainsFunc(housekeeping, func(prefix string) bool { return strings.HasPrefix(rest, prefix) })
}
