package corecluster

import (
	"net"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

func TestParseEndpoint(t *testing.T) {
	for text, want := range map[string]clusterv1.APIEndpoint{
		"https://api-int.demo.example:6443":    {Host: "api-int.demo.example", Port: 6443},
		" HTTPS://api-int.demo.example:6443\n": {Host: "api-int.demo.example", Port: 6443},
		"https://api-int.demo.example":         {Host: "api-int.demo.example", Port: 443},
		"https://api-int.demo.example:/path":   {Host: "api-int.demo.example", Port: 443},
		"http://192.0.2.1":                     {Host: "192.0.2.1", Port: 80},
		"https://[2001:db8::1]:65535":          {Host: "2001:db8::1", Port: 65535},
	} {
		if got, err := parseEndpoint(text); err != nil || got != want {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestParseEndpointNamesTheCauseButNoPassword(t *testing.T) {
	for text, want := range map[string]string{
		" ":                                   "is empty",
		"api-int.demo.example:6443":           "scheme",
		"192.0.2.1:6443":                      "scheme",
		"ftp://me:hunter2@demo.example":       "scheme",
		"https://:6443":                       "no host",
		"https://" + strings.Repeat("a", 513): "more than 512",
		"https://demo.example:0":              "port 0",
		"https://demo.example:65536":          "port 65536",
		"https://me:hunter2@demo.example:api": "is not a URL: invalid port",
	} {
		if _, err := parseEndpoint(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestParseEndpointKeepsAnyHostAndAcceptsExactlyTheValidPorts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		host := rapid.StringMatching(`[a-z][a-z0-9.-]{0,30}|2001:db8::[0-9a-f]{1,4}`).Draw(t, "host")
		port := rapid.IntRange(0, 1<<17).Draw(t, "port")
		got, err := parseEndpoint("https://" + net.JoinHostPort(host, strconv.Itoa(port)))
		if valid := port >= 1 && port <= 65535; valid != (err == nil) || valid && (got.Host != host || int(got.Port) != port) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}
