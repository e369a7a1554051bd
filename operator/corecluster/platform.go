package corecluster

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

const (
	infrastructureGroup = "infrastructure.cluster.x-k8s.io"
	// longestHost is the limit in the Cluster's schema.
	longestHost = 512
)

// infrastructureKind returns the kind of a platform's infrastructure cluster, as its provider spells it.
func infrastructureKind(platform *configv1.PlatformStatus) (string, error) {
	switch platform.Type {
	case configv1.AWSPlatformType:
		return "AWSCluster", nil
	case configv1.AzurePlatformType:
		if platform.Azure != nil && platform.Azure.CloudName == configv1.AzureStackCloud {
			return "", fmt.Errorf("the Azure cloud %q is not supported", platform.Azure.CloudName)
		}
		return "AzureCluster", nil
	case configv1.BareMetalPlatformType:
		return "Metal3Cluster", nil
	case configv1.GCPPlatformType:
		return "GCPCluster", nil
	case configv1.OpenStackPlatformType:
		return "OpenStackCluster", nil
	case configv1.PowerVSPlatformType:
		return "IBMPowerVSCluster", nil
	case configv1.VSpherePlatformType:
		return "VSphereCluster", nil
	}
	return "", fmt.Errorf("the platform %q is not supported: only AWS, Azure, BareMetal, GCP, OpenStack, PowerVS and VSphere are", platform.Type)
}

// parseEndpoint reads the URL of an API server. Its errors leave the URL out, as that may hold a password.
func parseEndpoint(text string) (none clusterv1.APIEndpoint, _ error) {
	if text = strings.TrimSpace(text); text == "" {
		return none, errors.New("is empty")
	}
	var port string
	switch scheme, _, _ := strings.Cut(strings.ToLower(text), "://"); scheme {
	case "https":
		port = "443"
	case "http":
		port = "80"
	default:
		return none, errors.New("does not start with the scheme https:// or http://")
	}
	parsed, err := url.Parse(text)
	if err != nil {
		return none, fmt.Errorf("is not a URL: %w", errors.Unwrap(err))
	}
	host := parsed.Hostname()
	if host == "" {
		return none, errors.New("has no host")
	}
	if len(host) > longestHost {
		return none, fmt.Errorf("has a host of more than %d characters", longestHost)
	}
	if parsed.Port() != "" {
		port = parsed.Port()
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || number == 0 {
		return none, fmt.Errorf("has the port %.20s, which is not between 1 and 65535", port)
	}
	return clusterv1.APIEndpoint{Host: host, Port: int32(number)}, nil
}
