package main

import (
	"flag"
	"io"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/cmd/manager/internal/election"
)

func parse(args ...string) (*settings, error) {
	flags := flag.NewFlagSet("manager", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return parseFlags(flags, args)
}

func TestBadFlagsNameTheCause(t *testing.T) {
	for arg, want := range map[string]string{
		"--controllers=aws":         `unknown family "aws": choose from stackit`,
		"--source=gitlab":           "choose github or oci",
		"--concurrency=0":           "at least 1",
		"--shoot-concurrency=0":     "at least 1",
		"--core-cluster-namespace=": "cannot be empty",
		"--seed-name=a":             "go together",
		"--controllers=shootstatus": "cannot run shootstatus: it needs --garden-kubeconfig",
		"--controllers=shootstatus --garden-kubeconfig=a --seed-name=a --namespace=a": "every namespace",
		"--controllers=corecluster --namespace=a":                                     "leaves out its namespace, openshift-cluster-api",
		"stackit": `unexpected argument "stackit"`,
	} {
		if _, err := parse(strings.Fields(arg)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", arg, err, want)
		}
	}
}

func TestManagersExcludeEachOtherOnlyIfTheirWorkOverlaps(t *testing.T) {
	work := func(args string) election.Work {
		s, err := parse(strings.Fields(args)...)
		if err != nil {
			t.Fatal(err)
		}
		chosen, err := s.choose(discovery{})
		if err != nil {
			t.Fatal(err)
		}
		return s.work(chosen)
	}
	const core = "--controllers=corecluster "
	for _, tc := range []struct {
		a, b    string
		overlap bool
	}{
		{"", "--controllers=stackit", true},
		{"--controllers=linode,STACKIT", "--controllers=stackit", true},
		{"", "--namespace=a", true},
		{"", "--watch-filter=a", true},
		{"--namespace=a", "--watch-filter=b", true},
		{core + "--namespace=a --core-cluster-namespace=a", core + "--namespace=b --core-cluster-namespace=b", true},
		{"--controllers=linode", "--controllers=stackit", false},
		{"--namespace=a", "--namespace=b", false},
		{"--watch-filter=a", "--watch-filter=b --namespace=a", false},
	} {
		if a, b := work(tc.a), work(tc.b); a.Overlaps(b) != tc.overlap || b.Overlaps(a) != tc.overlap {
			t.Errorf("%q and %q: overlap should be %v", tc.a, tc.b, tc.overlap)
		}
	}
}

func TestTracingNeedsConfiguration(t *testing.T) {
	for _, tc := range []struct {
		env  map[string]string
		want bool
	}{
		{nil, false},
		{map[string]string{"OTEL_SERVICE_NAME": "x"}, false},
		{map[string]string{"OTEL_EXPORTER_OTLP_ENDPOINT": "x"}, true},
		{map[string]string{"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": "x"}, true},
		{map[string]string{"OTEL_TRACES_EXPORTER": "otlp"}, true},
		{map[string]string{"OTEL_EXPORTER_OTLP_ENDPOINT": "x", "OTEL_TRACES_EXPORTER": "none"}, false},
		{map[string]string{"OTEL_EXPORTER_OTLP_ENDPOINT": "x", "OTEL_SDK_DISABLED": "TRUE"}, false},
	} {
		if got := tracingConfigured(func(key string) string { return tc.env[key] }); got != tc.want {
			t.Errorf("%v: got %v", tc.env, got)
		}
	}
}
