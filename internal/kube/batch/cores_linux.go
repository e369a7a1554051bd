package batch

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"
)

type team struct{ processes []int }

var (
	teamsMu sync.Mutex
	teams   []*team
)

// Team says that some processes take turns with each other, until ctx ends. While there are just as many teams as
// cores, each keeps to one, and its caches stay warm. With fewer, programs side by side would crowd the same cores.
func Team(ctx context.Context, processes ...int) {
	joined := &team{processes}
	regroup(func() { teams = append(teams, joined) })
	context.AfterFunc(ctx, func() {
		regroup(func() { teams = slices.DeleteFunc(teams, func(t *team) bool { return t == joined }) })
	})
}

func regroup(change func()) {
	teamsMu.Lock()
	defer teamsMu.Unlock()
	change()
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(os.Getpid(), &allowed) != nil {
		return
	}
	core := 0
	for _, t := range teams {
		share := allowed
		if len(teams) == allowed.Count() {
			for !allowed.IsSet(core) {
				core++
			}
			share.Zero()
			share.Set(core)
			core++
		}
		t.keepTo(&share)
	}
}

// keepTo ignores errors: a thread that it misses only costs time.
func (t *team) keepTo(cores *unix.CPUSet) {
	for _, process := range t.processes {
		threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", process))
		for _, thread := range threads {
			if id, err := strconv.Atoi(thread.Name()); err == nil {
				_ = unix.SchedSetaffinity(id, cores)
			}
		}
	}
}
