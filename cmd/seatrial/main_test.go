package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/seatrial/seatrial/internal/kube/controlplane"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"seatrial": main})
}

// TestScripts gives each script no control plane, so that one that tries to start
// it exits 3, until the script sets KUBEBUILDER_ASSETS to $ASSETS.
func TestScripts(t *testing.T) {
	binaries, err := controlplane.Ensure(t.Context(), os.Stderr)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ASSETS", filepath.Dir(binaries.APIServer))
			env.Setenv("KUBEBUILDER_ASSETS", filepath.Join(env.WorkDir, "no-assets"))
			env.Setenv("SEATRIAL_ENVTEST_INDEX", "off")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the script command "exits CODE PROGRAM ARG...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
