package main

import (
	"flag"
	"io"
	"strings"
	"testing"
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

func TestManagersShareALeaseOnlyIfTheyShareTheirWork(t *testing.T) {
	lease := func(args ...string) string {
		s, err := parse(args...)
		if err != nil {
			t.Fatal(err)
		}
		return s.leaseName()
	}
	if lease("--controllers=stackit") != lease("--controllers= STACKIT ,stackit", "--concurrency=2") {
		t.Error("the same work has two leases")
	}
	if lease() == lease("--namespace=a") || lease() == lease("--watch-filter=a") || lease("--namespace=a") == lease("--watch-filter=a") {
		t.Error("different work has one lease")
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
