package controlplane

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onsi/gomega"
)

var realBinaries Binaries

// TestMain obtains the real binaries, and doubles as the program
// that the tests end in various ways.
func TestMain(m *testing.M) {
	var err error
	if realBinaries, err = Ensure(context.Background(), os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	if os.Getenv("CONTROLPLANE_TEST_VICTIM") == "" {
		os.Exit(m.Run())
	}
	trigger := make(chan os.Signal, 1)
	signal.Notify(trigger, syscall.SIGUSR1)
	go func() {
		<-trigger
		panic("on request")
	}()
	if _, err := Start(context.Background(), realBinaries, Options{}); err != nil {
		panic(err)
	}
	fmt.Println("started")
	select {}
}

const patience = 2 * time.Minute

// registered gives the processes of every sandbox in the folder.
func registered(parent string) []int {
	var pids []int
	files, _ := filepath.Glob(filepath.Join(parent, "*", "pids", "*"))
	for _, file := range files {
		pid, _ := strconv.Atoi(filepath.Base(file))
		pids = append(pids, pid)
	}
	return pids
}

// running is false for a zombie, which in a container nobody may ever reap.
func running(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}

func expectNothingLeft(g gomega.Gomega, parent string, pids []int) {
	for _, pid := range pids {
		g.Eventually(running, patience).WithArguments(pid).Should(gomega.BeFalse(), "process %d", pid)
	}
	g.Eventually(os.ReadDir, patience).WithArguments(parent).Should(gomega.BeEmpty())
}

func writeScript(t *testing.T, path, body string) {
	t.Helper()
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
}
